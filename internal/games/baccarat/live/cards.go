package live

import (
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// mostTakenBack bounds a round's record.
const mostTakenBack = 100

// read returns the card that a command names, by itself or by its barcode.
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
	if err != nil {
		return 0, refusal.Invalid("unknown_code", "The code is not one of this table's cards.")
	}
	return c, nil
}

// normalCode makes a code the same with Caps Lock on, which a scanner that acts as a keyboard is subject to.
func normalCode(code string) string { return strings.ToUpper(strings.TrimSpace(code)) }

func (s *state) enter(move cardMove) (game.Event, error) {
	c, err := s.read(move.NamedCard)
	switch {
	case err != nil:
		return nil, err
	case s.Phase == shuffling:
		return burnt{Shown: c}, s.Shoe.yields(c, s.Shoe.Out)
	case s.Phase != dealing:
		return nil, s.isDealing()
	}
	event := dealt{Card: c, Place: s.nextToEnter()}
	if move.Place != nil {
		if event.Place = *move.Place; s.Shoe.Plan.Procedure != sixScanner || !slices.Contains(allSix, event.Place) {
			return nil, refusal.Invalid("bad_place", "A place is 1 to 6, and only 6 Scanner takes one.")
		}
	}
	return event, s.deals(event)
}

func (s *state) deals(event dealt) error {
	if err := s.isDealing(); err != nil {
		return err
	}
	switch next := s.nextStep(); {
	case next.Command == "confirm":
		return refusal.Conflict("coup_finished", "The coup takes no more cards: confirm it.")
	case next.Command == "reveal":
		return refusal.Conflict("reveal_first", "The table takes no card now: show those that lie face down.")
	case s.Round.Laid.at(event.Place).Card != 0 || s.Shoe.Plan.Procedure != sixScanner && event.Place != next.Place:
		return refusal.Conflict("place_taken", "Place %d has its card.", event.Place)
	case !s.Shoe.carries(event.Place):
		return s.Shoe.yields(event.Card, s.Shoe.Out)
	case event.Card != s.Shoe.Carried[event.Place-1]:
		return refusal.Conflict("carry_mismatch", "Place %d takes the card that the last round did not need, and this is another.", event.Place)
	}
	return nil
}

func (s *state) reveals() error {
	if err := s.isDealing(); err != nil {
		return err
	}
	// Player's third card can be shown before Banker's is laid, where it comes first anyway.
	place, missing := s.nextToShow(), s.nextToEnter()
	if s.Round.Laid.at(place).Card == 0 || missing != 0 && (missing != bankerThird || s.Shoe.Plan.Procedure != squeeze) {
		return refusal.Conflict("nothing_to_reveal", "No card is ready to be shown.")
	}
	return nil
}

// discards judges a card by the shown ones alone, or a refusal during betting would give a carried card away.
func (s *state) discards(c card.Card) error {
	if err := s.hasShoe(); err != nil {
		return err
	}
	return s.Shoe.yields(c, s.shownCards())
}

// shownCards returns every card of the shoe that has been seen.
func (s *state) shownCards() []card.Card {
	if s.inPlay() {
		return slices.Concat(s.Shoe.Shown, s.Round.Laid.shown().cards())
	}
	return s.Shoe.Shown
}

// canTakeBack is true of a round's last card until it is confirmed, and of the burn card until anything follows it.
func (s *state) canTakeBack() bool {
	if s.Phase == ready {
		return s.Shoe.Plan.Burn && len(s.Shoe.Out) == 1 && !s.Shoe.Finished
	}
	return s.Phase == dealing && len(s.Round.Laid) > 0
}

func (s *state) takesBack() error {
	switch {
	case !s.canTakeBack():
		return game.ErrNothingToTakeBack
	case len(s.Round.TakenBack) >= mostTakenBack:
		return refusal.Conflict("too_many_actions", "A round can have %d cards taken back. Have it voided.", mostTakenBack)
	}
	return nil
}

func (s *state) lay(event dealt, at time.Time) {
	if !s.Shoe.carries(event.Place) {
		s.Shoe.Out = append(s.Shoe.Out, event.Card)
	}
	squeezed := s.nextStep().Squeeze
	s.Round.Laid = append(s.Round.Laid, laidCard{
		DrawnCard: DrawnCard{Card: event.Card, At: at}, Place: event.Place, Shown: !s.Shoe.Plan.faceDown(), Squeezed: squeezed,
	})
}

// reveal makes the card the last of those laid, since a wrong one is noticed as it is shown and must be the one taken back.
func (s *state) reveal() {
	place := s.nextToShow()
	c := *s.Round.Laid.at(place)
	c.Shown, c.Squeezed, s.JustSqueezed = true, s.squeezes(place), s.squeezes(place)
	s.Round.Laid = append(s.Round.Laid.without(place), c)
}

// cardToTakeBack returns the card that a take-back is about, or none if it lies face down.
func (s *state) cardToTakeBack() card.Card {
	switch cards := s.Round.Laid; {
	case !s.canTakeBack():
	case s.Phase == ready:
		return s.Shoe.Shown[0]
	case cards[len(cards)-1].Shown:
		return cards[len(cards)-1].Card
	}
	return 0
}

func (s *state) takeBack(at time.Time) {
	if s.Phase == ready {
		s.Round.TakenBack = append(s.Round.TakenBack, TakenBack{Card: s.cardToTakeBack(), At: at})
		s.Shoe.Out, s.Shoe.Shown, s.Shoe.Burnt, s.Phase = nil, nil, 0, shuffling
		return
	}
	last := s.Round.Laid[len(s.Round.Laid)-1]
	s.pickUp(last, at)
	// At a squeeze, Banker's third card is laid only if Player's calls for it.
	if next := *s.Round.Laid.at(bankerThird); s.Shoe.Plan.Procedure == squeeze && last.Place == playerThird && next.Card != 0 {
		s.pickUp(next, at)
	}
}

func (s *state) pickUp(c laidCard, at time.Time) {
	taken := TakenBack{At: at}
	if c.Shown {
		taken.Card, s.Round.Exposed = c.Card, append(s.Round.Exposed, c.Place)
	}
	if !s.Shoe.carries(c.Place) {
		s.Shoe.Out = without(s.Shoe.Out, c.Card)
	}
	s.Round.Laid, s.Round.TakenBack = s.Round.Laid.without(c.Place), append(s.Round.TakenBack, taken)
}
