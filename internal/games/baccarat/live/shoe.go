package live

import (
	"io"
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

const pastShoesShown = 2

// plan is the settings that must stay the same from a shoe's first card to its last.
type plan struct {
	common.Plan

	Automatic bool      `json:"automatic"`
	Procedure procedure `json:"procedure"`
	// Scanner is false where the dealer can enter a card only once it is shown.
	Scanner bool `json:"scanner"`
}

// sealedShoe is a shuffle that the table is committed to. Its seed is secret until the shoe is over.
type sealedShoe struct {
	Plan plan      `json:"plan"`
	Seed fair.Seed `json:"seed"`
}

// seal draws the seed of an automatic shoe. It returns nil for a shoe that a person shuffles.
func seal(p plan, random io.Reader) (*sealedShoe, error) {
	if !p.Automatic {
		return nil, nil //nolint:nilnil // No shoe is the answer, not a failure.
	}
	seed, err := fair.NewSeed(random)
	return &sealedShoe{Plan: p, Seed: seed}, err
}

func (s *sealedShoe) terms() string { return s.Plan.Terms(name) }

func (s *sealedShoe) commitment() string {
	if s == nil {
		return ""
	}
	return s.Seed.Commitment(s.terms())
}

func (s *sealedShoe) disclosure() string {
	if s == nil {
		return ""
	}
	return s.Seed.Disclosure(s.terms())
}

// shoe is the shoe in use.
type shoe struct {
	Number int         `json:"number"`
	Plan   plan        `json:"plan"`
	Sealed *sealedShoe `json:"sealed"`
	// Order is an automatic shoe from its first card to its last.
	Order []card.Card `json:"order"`
	// Out is every card that has been entered. Shown is those of them that were shown before the round in play.
	// Burnt is the number of cards that were burnt face down.
	Out   []card.Card `json:"out"`
	Shown []card.Card `json:"shown"`
	Burnt int         `json:"burnt"`
	// Carried is the third cards that the last round at 6 Scanner did not need. They open the next deal, and are secret.
	Carried    []card.Card `json:"carried"`
	CutCardOut bool        `json:"cut_card_out"`
	Finished   bool        `json:"finished"`
	// ClosedBets lists the side bets that are past their last round, or that have favoured the player in this shoe.
	ClosedBets []common.Bet `json:"closed_bets"`
	Rounds     int          `json:"rounds"`
	Roads      roads        `json:"roads"`
}

func newShoe(number int, p plan, sealed *sealedShoe) *shoe {
	s := &shoe{Number: number, Plan: p, Sealed: sealed}
	if sealed != nil {
		s.Order = p.Shuffle(sealed.Seed.Draws(""))
	}
	return s
}

func (s *shoe) drawn() int { return len(s.Out) + s.Burnt }

func (s *shoe) left() int { return s.Plan.Decks*card.PerDeck - s.drawn() }

// top returns an automatic shoe's next card.
func (s *shoe) top() card.Card { return s.Order[s.drawn()] }

func (s *shoe) carries(place int) bool { return place >= 1 && place <= len(s.Carried) }

// show notes a card that leaves the shoe face up, outside a coup.
func (s *shoe) show(c card.Card) {
	s.Out = append(s.Out, c)
	s.Shown = append(s.Shown, c)
}

func (s *shoe) takeBackBurn() {
	s.Out = nil
	s.Shown = nil
	s.Burnt = 0
}

// admitNext refuses a card that cannot be the next to leave the shoe, given the cards that are out.
func (s *shoe) admitNext(c card.Card, out []card.Card) error {
	switch {
	case s.left() <= 0:
		return refusal.Conflict("impossible_card", "Every card of this shoe has been drawn.")
	case s.Sealed != nil && c != s.top():
		return refusal.Conflict("impossible_card", "The card is not the next of the committed shuffle.")
	}
	return s.requireCopy(c, out)
}

// requireCopy refuses a card of which every copy is out. It does not name the card, which may lie face down.
func (s *shoe) requireCopy(c card.Card, out []card.Card) error {
	drawn := slices.DeleteFunc(slices.Clone(out), func(other card.Card) bool { return other != c })
	if !c.Valid() || len(drawn) >= s.Plan.Decks {
		return refusal.Conflict("impossible_card", "Every such card in this shoe has already been drawn.")
	}
	return nil
}

// without returns a copy of cards from which one of each of the others is removed, searching from the end.
func without(cards []card.Card, others ...card.Card) []card.Card {
	rest := slices.Clone(cards)
	slices.Reverse(rest)
	for _, other := range others {
		if i := slices.Index(rest, other); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	slices.Reverse(rest)
	return rest
}

// pastShoe is what is kept of a shoe that is over.
type pastShoe struct {
	Number int         `json:"number"`
	Roads  roads       `json:"roads"`
	Sealed *sealedShoe `json:"sealed"`
}
