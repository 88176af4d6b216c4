package live

import (
	"slices"
	"strings"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// NamedCard is a card as a command names it, in one of two ways.
type NamedCard struct {
	Card card.Card `json:"card,omitempty" doc:"Rank and suit, such as 7H."`
	Code string    `json:"code,omitempty" doc:"Its barcode, in place of the card."`
}

// read returns the card that a command names, either directly or by its barcode.
func (s *state) read(named NamedCard) (card.Card, error) {
	switch {
	case (named.Card == 0) == (named.Code == ""):
		return 0, refusal.Invalid("malformed", `The command needs either a "card", such as "7H", or a "code".`)
	case named.Card != 0:
		return named.Card, nil
	}
	if c, known := s.Config.Barcodes[normalCode(named.Code)]; known {
		return c, nil
	}
	// Some cards carry their own name as their code. The refusal must not quote a code, which may stand for a hidden card.
	c, err := card.Parse(named.Code)
	return c, game.Require(err == nil, refusal.Invalid("unknown_code", "The code is not one of this table's cards."))
}

// normalCode ignores case, because a scanner that acts as a keyboard types in the other case while Caps Lock is on.
func normalCode(code string) string { return strings.ToUpper(strings.TrimSpace(code)) }

// shownCards returns every card of the shoe that has been seen.
func (s *state) shownCards() []card.Card {
	if s.inPlay() {
		return slices.Concat(s.Shoe.Shown, s.Round.Laid.shown().cards())
	}
	return s.Shoe.Shown
}

type (
	cardMove struct {
		NamedCard

		Place *int `json:"place,omitempty" nullable:"false" doc:"At 6 Scanner, 1 to 6. Without it, the first that is empty."`
	}
	dealt struct {
		Card  card.Card `json:"card"`
		Place int       `json:"place"`
	}
)

func (m cardMove) Decide(s *state, _ game.Env) (event, error) {
	c, err := s.read(m.NamedCard)
	switch {
	case err != nil:
		return nil, err
	case s.Phase == shuffling:
		return burnt{Shown: c}, nil
	case s.Phase != dealing:
		return nil, s.requireDealing()
	case m.Place == nil:
		return dealt{Card: c, Place: s.nextToEnter()}, nil
	case s.Shoe.Plan.Procedure != sixScanner || !slices.Contains(allSix, *m.Place):
		return nil, refusal.Invalid("bad_place", "A place is 1 to 6, and only 6 Scanner takes one.")
	}
	return dealt{Card: c, Place: *m.Place}, nil
}

// fault returns why the dealer's card conflicts with what a card-reading shoe has reported, or "" if it does not.
func (e dealt) fault(s *state) fault {
	return s.Round.Reading.compare(append(slices.Clone(s.Round.Laid), laidCard{DrawnCard: DrawnCard{Card: e.Card}, Place: e.Place}))
}

func (e dealt) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if err := e.check(s); err != nil {
		return err
	}
	e.fault(s).log(s, outcome)
	return nil
}

func (e dealt) check(s *state) error {
	switch next := s.nextStep(); {
	case s.Phase != dealing:
		return s.requireDealing()
	case next.Command == "confirm":
		return refusal.Conflict("coup_finished", "The coup takes no more cards: confirm it.")
	case next.Command == "reveal":
		return refusal.Conflict("reveal_first", "The table takes no card now: show those that lie face down.")
	case s.Round.Laid.at(e.Place).Card != 0 || s.Shoe.Plan.Procedure != sixScanner && e.Place != next.Place:
		return refusal.Conflict("place_taken", "Place %d has its card.", e.Place)
	case !s.Shoe.carries(e.Place):
		return s.Shoe.admitNext(e.Card, s.Shoe.Out)
	case e.Card != s.Shoe.Carried[e.Place-1]:
		return refusal.Conflict("carry_mismatch", "Place %d takes the card that the last round did not need, and this is another.", e.Place)
	}
	return nil
}

func (e dealt) Apply(s *state, step game.Step) {
	e.fault(s).hold(s)
	s.lay(DrawnCard{Card: e.Card, At: step.At}, e.Place)
	s.layReadCards()
}

func (s *state) lay(c DrawnCard, place int) {
	if !s.Shoe.carries(place) {
		s.Shoe.Out = append(s.Shoe.Out, c.Card)
	}
	s.Round.Laid = append(s.Round.Laid, laidCard{DrawnCard: c, Place: place, Shown: !s.Shoe.Plan.faceDown(), Squeezed: s.nextStep().Squeeze})
	s.Round.JustSqueezed = false
}

type revealed struct{}

func (revealed) Outcome(s *state, _ game.Step, _ *game.Outcome) error {
	if err := s.requireDealing(); err != nil {
		return err
	}
	// Every card must be entered first. The exception is at a squeeze, where Player's third card can be shown before Banker's
	// third is laid.
	missing := s.nextToEnter()
	allEntered := missing == 0 || missing == bankerThird && s.Shoe.Plan.Procedure == squeeze
	isLaid := s.Round.Laid.at(s.nextToShow()).Card != 0
	return game.Require(allEntered && isLaid, refusal.Conflict("nothing_to_reveal", "No card is ready to be shown."))
}

// Apply shows the next card, and moves it to the end of the round's list. A take-back removes the last card of that list, and a
// dealer notices a wrong card at the moment when it is shown.
func (revealed) Apply(s *state, _ game.Step) {
	place := s.nextToShow()
	c := *s.Round.Laid.at(place)
	c.Shown = true
	c.Squeezed = s.squeezes(place)
	s.Round.JustSqueezed = c.Squeezed
	s.Round.Laid = append(s.Round.Laid.without(place), c)
	s.layReadCards()
}
