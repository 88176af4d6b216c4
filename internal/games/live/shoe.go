package live

import (
	"io"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/fair"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games/punto"
	"github.com/sabot-games/sabot/internal/refusal"
)

const pastShoesShown = 2

// plan is all that must stay the same from a shoe's first card to its last.
type plan struct {
	punto.Plan

	Automatic bool `json:"automatic"`
}

// sealedShoe is a shuffle that the table is committed to. Its seed is secret until the shoe is over.
type sealedShoe struct {
	Plan plan      `json:"plan"`
	Seed fair.Seed `json:"seed"`
}

// seal commits to a shuffle by plan. Where a person shuffles there is nothing to seal.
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

type shoe struct {
	Number int         `json:"number"`
	Plan   plan        `json:"plan"`
	Sealed *sealedShoe `json:"sealed"`
	// Order is an automatic shoe from its first card to its last.
	Order []card.Card `json:"order"`
	// Shown is every card that has left face up, and Burnt the number that left face down.
	Shown      []card.Card  `json:"shown"`
	Burnt      int          `json:"burnt"`
	CutCardOut bool         `json:"cut_card_out"`
	Finished   bool         `json:"finished"`
	Rounds     int          `json:"rounds"`
	Roads      []punto.Mark `json:"roads"`
}

func newShoe(number int, p plan, sealed *sealedShoe) *shoe {
	s := &shoe{Number: number, Plan: p, Sealed: sealed}
	if sealed != nil {
		s.Order = p.Shuffle(sealed.Seed.Draws(""))
	}
	return s
}

func (s *shoe) drawn() int { return len(s.Shown) + s.Burnt }

func (s *shoe) left() int { return s.Plan.Decks*card.PerDeck - s.drawn() }

// top returns an automatic shoe's next card.
func (s *shoe) top() card.Card { return s.Order[s.drawn()] }

func (s *shoe) burn(shown card.Card) {
	s.Shown = append(s.Shown, shown)
	s.Burnt = punto.BurntBy(shown)
}

// yields refuses a card that cannot be the next to leave the shoe.
func (s *shoe) yields(c card.Card) error {
	switch {
	case !c.Valid():
		return refusal.Invalid("bad_card", `The command needs a "card", such as "7H".`)
	case s.left() == 0:
		return refusal.Conflict("impossible_card", "Every card of this shoe has been drawn.")
	case s.Sealed != nil && c != s.top():
		return refusal.Conflict("impossible_card", "The card is not the next of the committed shuffle.")
	}
	full, err := baccarat.NewShoe(s.Plan.Decks)
	if err != nil {
		return err
	}
	if _, err := full.Without(append([]card.Card{c}, s.Shown...)...); err != nil {
		return refusal.Conflict("impossible_card", "Every %s in this shoe has already been drawn.", c)
	}
	return nil
}

// past returns what is shown of the shoe once it is over, which includes its seed.
func (s *shoe) past() PastShoe {
	past := PastShoe{Number: s.Number, Roads: game.List(s.Roads), Commitment: s.Sealed.commitment()}
	if s.Sealed != nil {
		past.Disclosure = s.Sealed.Seed.Disclosure(s.Sealed.terms())
	}
	return past
}
