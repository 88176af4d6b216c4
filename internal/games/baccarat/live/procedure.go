package live

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// procedure is the way in which cards are laid and shown. It changes neither the drawing rules nor the payouts.
type procedure string

const (
	standard   procedure = "standard"
	squeeze    procedure = "squeeze"
	sixScanner procedure = "six-scanner"
)

// Step is the one thing that the dealer does next in a coup.
type Step struct {
	Command string `json:"command,omitempty" enum:"card,reveal,confirm" doc:"Missing outside the phase dealing."`
	Place   int    `json:"place,omitempty" doc:"1 to 6: Player, Banker, Player, Banker, Player's third, Banker's third."`
	Squeeze bool   `json:"squeeze,omitempty" doc:"The card is squeezed, not turned."`
	Carried bool   `json:"carried,omitempty" doc:"The card is one that the last round did not need."`
}

// faceDown reports whether cards are entered before they are shown.
func (p plan) faceDown() bool { return p.Procedure != standard && p.Scanner }

// nextStep returns what the dealer does next. Players see the result, so it must not depend on a hidden card. The one exception is
// that at a squeeze table it shows whether Banker draws, as the cards on a real table would.
func (s *state) nextStep() Step {
	if s.Phase != dealing {
		return Step{}
	}
	if place := s.nextToEnter(); place != 0 {
		return Step{Command: "card", Place: place, Squeeze: !s.Shoe.Plan.Scanner && s.squeezes(place), Carried: s.Shoe.carries(place)}
	}
	if place := s.nextToShow(); place != 0 {
		return Step{Command: "reveal", Place: place, Squeeze: s.squeezes(place)}
	}
	return Step{Command: "confirm"}
}

// nextToEnter returns the place whose card the dealer must enter next, or 0 if the table takes no card now.
func (s *state) nextToEnter() int {
	cards := s.Round.Laid
	switch plan := s.Shoe.Plan; {
	case !plan.faceDown():
		return s.nextToShow()
	case plan.Procedure == sixScanner:
		return cards.firstEmpty(allSix)
	case cards.shown().firstEmpty(firstFour) != 0:
		return cards.firstEmpty(firstFour)
	}
	return cards.firstEmpty(cards.needed())
}

// nextToShow returns the place whose card is shown next, or 0 once the coup is finished.
func (s *state) nextToShow() int {
	shown := s.Round.Laid.shown()
	if s.Shoe.Plan.Procedure != squeeze {
		return shown.firstEmpty(shown.needed())
	}
	bankerLeads := !s.favours(baccarat.Player)
	opening := []int{playerFirst, playerSecond, bankerFirst, bankerSecond}
	if bankerLeads {
		opening = []int{bankerFirst, bankerSecond, playerFirst, playerSecond}
	}
	if place := shown.firstEmpty(opening); place != 0 {
		return place
	}
	// Without a scanner nobody knows whether Banker draws until Player's third card is shown.
	thirds := s.Round.Laid.needed()[len(firstFour):]
	if bankerLeads && s.Shoe.Plan.Scanner {
		slices.Reverse(thirds)
	}
	return shown.firstEmpty(thirds)
}

// favours reports whether at least as many players have bet on a side as on the other. The amounts do not count.
func (s *state) favours(side baccarat.Side) bool {
	lead := s.Crowds[common.Player].Players - s.Crowds[common.Banker].Players
	return lead == 0 || (lead > 0) == (side == baccarat.Player)
}

// squeezes reports whether the card at a place is squeezed, and not simply turned over.
func (s *state) squeezes(place int) bool {
	switch {
	case s.Shoe.Plan.Procedure != squeeze || place < playerSecond:
		return false
	case place == playerThird && s.bankerStands():
		return true
	}
	return s.favours(sideOf(place))
}

// bankerStands reports whether it is certain that Banker takes no card after Player's third.
func (s *state) bankerStands() bool {
	if cards := s.Round.Laid; cards.at(playerThird).Card != 0 {
		return !slices.Contains(cards.needed(), bankerThird)
	}
	return s.Round.coup().Banker.Total() == 7
}

// faceDownPlaces returns the places at which cards lie face down. Those cards have not been entered yet at a squeeze table
// without a scanner, or while a card-reading shoe withholds their faces.
func (s *state) faceDownPlaces() []int {
	plan, next := s.Shoe.Plan, s.nextStep().Place
	withheld := s.readerView().Waiting
	return slices.DeleteFunc(slices.Clone(allSix), func(place int) bool {
		c := s.Round.Laid.at(place)
		unentered := plan.Procedure == squeeze && !plan.Scanner && next != 0 && (place < playerThird || place == next)
		return c.Shown || c.Card == 0 && !unentered && !slices.Contains(withheld, place)
	})
}
