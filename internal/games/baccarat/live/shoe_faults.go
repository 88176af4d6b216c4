package live

import (
	"cmp"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// fault is a reason for holding a round until a supervisor has looked at it.
type fault string

const (
	framesLost    fault = "frames-lost"
	powerLost     fault = "power-lost"
	drawnEarly    fault = "drawn-early"
	drawnTwice    fault = "drawn-twice"
	outOfStep     fault = "out-of-step"
	lastDiffers   fault = "last-round-differs"
	oneTooMany    fault = "one-too-many"
	newShoeInPlay fault = "new-shoe"
	cardDiffers   fault = "card-differs"
	resultDiffers fault = "result-differs"
)

// faultReasons has what the staff's log says. It never names a card.
var faultReasons = map[fault]string{
	framesLost:    "A message from the shoe was lost.",
	powerLost:     "The shoe lost power during the round.",
	drawnEarly:    "A card was drawn before betting had closed.",
	drawnTwice:    "The shoe reported two cards for one place.",
	outOfStep:     "The shoe is at another card of the round than the table.",
	lastDiffers:   "The shoe's cards or result for the round before differ from what was paid.",
	oneTooMany:    "The shoe read a card of which every copy has been drawn.",
	newShoeInPlay: "A new shoe was started during the round.",
	cardDiffers:   "The dealer entered another card than the shoe read.",
	resultDiffers: "The shoe's result differs from the cards.",
}

// log puts a fault into the staff's log. Without a fault, it does nothing.
func (f fault) log(s *state, outcome *game.Outcome) {
	if f != "" {
		outcome.Log("shoe-fault", s.Round.Number, faultReasons[f])
	}
}

// hold stops the dealer until a supervisor acts. Without a fault, it does nothing.
func (f fault) hold(s *state) {
	if f != "" {
		s.Round.Reading.Fault = f
		s.Floor.Held = true
	}
}

// fault returns why the signal holds the round, or "".
func (e signalled) fault(s *state) fault {
	switch {
	case !s.config().HasReader:
		return ""
	case e.isEarly(s):
		// Each early card holds the round again, even if a supervisor has released it after an earlier fault.
		return drawnEarly
	case e.isOfRoundBefore(s):
		if before := s.Round.Before; before.Reading.with(e.Signal).compare(before.Laid) != "" {
			return lastDiffers
		}
		return ""
	case s.Round.Reading.Fault != "":
		return ""
	case s.inPlay():
		return cmp.Or(e.faultInPlay(s), s.Round.Reading.with(e.Signal).compare(s.Round.Laid))
	case s.Phase == paid:
		return e.faultAfterPaying(s)
	}
	return ""
}

// isEarly reports whether a card has left the shoe before betting closed. Between rounds, a card outside the coup is no fault.
func (e signalled) isEarly(s *state) bool {
	if !s.inPlay() {
		return e.Kind == shoereader.Drawn
	}
	isDraw := e.Kind == shoereader.Drawn || e.Kind == shoereader.Overdrawn
	return isDraw && (s.Phase == game.Betting || e.At.Before(s.Round.ClosedAt))
}

// isOfRoundBefore reports whether a face or a result has come after the dealer has paid its round and opened the next.
func (e signalled) isOfRoundBefore(s *state) bool {
	endsARound := e.Kind == shoereader.Face || e.Kind == shoereader.Result
	return endsARound && s.Round.Before.Reading.isAwaited() && len(s.Round.Reading.DrawnAt) == 0
}

func (e signalled) faultInPlay(s *state) fault {
	r := s.Round.Reading
	isNewFace := e.hasPlace() && e.Card != 0 && s.Round.Laid.at(e.Place).Card == 0 && r.Cards.at(e.Place).Card == 0
	switch {
	case e.Kind == shoereader.FramesLost:
		return framesLost
	case e.Kind == shoereader.NewShoe:
		return newShoeInPlay
	case e.Kind == shoereader.PowerOn && s.Phase == dealing:
		return powerLost
	case e.Kind == shoereader.Drawn && r.isDrawn(e.Place):
		return drawnTwice
	case e.Kind == shoereader.Drawn && s.skipsAPlace(e.Place):
		return outOfStep
	case isNewFace && s.Shoe.admitNext(e.Card, s.outWithReading()) != nil:
		return oneTooMany
	}
	return ""
}

// skipsAPlace reports whether one of the first four cards is missing before a place, without an error that would explain it.
// That happens if the shoe is still in a round that the table has voided.
func (s *state) skipsAPlace(place int) bool {
	r := s.Round.Reading
	isSkipped := func(earlier int) bool {
		return earlier < place && !r.isDrawn(earlier) && s.Round.Laid.at(earlier).Card == 0
	}
	return !r.HadError && slices.ContainsFunc(firstFour, isSkipped)
}

// faultAfterPaying checks a signal that arrives after its round was paid. A fault then tells a supervisor to correct that round.
func (e signalled) faultAfterPaying(s *state) fault {
	if e.Kind == shoereader.FramesLost && s.Round.Reading.isAwaited() {
		return framesLost
	}
	return s.Round.Reading.with(e.Signal).compare(s.Round.Laid)
}
