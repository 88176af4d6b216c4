package live

import (
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// readerState is the card-reading shoe as a device. What it has read of a round is in the round's [reading].
type readerState struct {
	IsConnected bool   `json:"connected,omitempty"`
	Error       string `json:"error,omitempty"`
}

// signalled is a signal from the table's card-reading shoe. It reports something that has already happened at the table, so refusing
// it would not help. A signal that comes at the wrong time holds the round for a supervisor instead.
type signalled struct {
	game.Aside
	shoereader.Signal
}

func (e signalled) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if e.hasPlace() && !slices.Contains(allSix, e.Place) {
		return refusal.Invalid("bad_place", "A place is 1 to 6.")
	}
	if f := e.fault(s); f != "" {
		f.log(s, outcome)
		return nil
	}
	// Only the first event has an outcome. A second is the burn card of a new shoe, which nothing can refuse.
	if events := e.dealerEvents(s); len(events) > 0 {
		return events[0].Outcome(s, step, outcome)
	}
	return nil
}

func (e signalled) hasPlace() bool { return e.Kind == shoereader.Drawn || e.Kind == shoereader.Face }

// dealerEvents returns the events that a dealer would have entered by hand in place of this signal, such as the start of a shoe or
// the cut card. Most signals have none.
func (e signalled) dealerEvents(s *state) (events []event) {
	if !s.config().HasReader {
		return nil
	}
	switch e.Kind {
	case shoereader.NewShoe:
		if s.inPlay() {
			return nil
		}
		isFresh := !s.needsShoe() && len(s.Shoe.Out) == 0 && s.Shoe.Rounds == 0
		if !isFresh {
			events = append(events, shoeStarted{})
		}
		if s.Config.Plan.Burn && e.Card != 0 {
			events = append(events, burnt{Shown: e.Card})
		}
	case shoereader.CutCard:
		if s.requireShoe() == nil && !s.Shoe.CutCardOut {
			events = append(events, cutCardOut{})
		}
	case shoereader.ThrownAway:
		if s.requireShoe() == nil && s.Shoe.admitNext(e.Card, s.shownCards()) == nil {
			events = append(events, discarded{Card: e.Card, Reason: "was thrown away at the shoe"})
		}
	}
	return events
}

func (e signalled) Apply(s *state, step game.Step) {
	f, events := e.fault(s), e.dealerEvents(s)
	e.applyToDevice(s)
	if !s.config().HasReader {
		return
	}
	switch {
	case e.Kind == shoereader.Drawn:
		s.ActedAt = step.At
		s.Floor.DealerAway = false
	case e.Kind == shoereader.NewShoe && s.inPlay():
		// The table's shoe ends with this round, so the dealer is then asked to start the new one.
		s.Shoe.CutCardOut = true
	}
	if f != "" {
		f.hold(s)
		return
	}
	for _, each := range events {
		each.Apply(s, step)
	}
	switch {
	case e.isOfRoundBefore(s):
		s.Round.Before.Reading = s.Round.Before.Reading.with(e.Signal)
	case s.Phase == dealing || s.Phase == paid && e.Kind == shoereader.Result:
		s.Round.Reading = s.Round.Reading.with(e.Signal)
		s.layReadCards()
	}
}

// applyToDevice records the shoe's connection and its errors. It runs even if the round's settings have no card-reading shoe, because
// the link reports each change only once.
func (e signalled) applyToDevice(s *state) {
	switch e.Kind {
	case shoereader.Connected, shoereader.Disconnected, shoereader.PowerOn:
		s.Reader = readerState{IsConnected: e.Kind != shoereader.Disconnected}
	case shoereader.Error:
		s.Reader.Error = e.Error
	}
}

// ReaderView is what the console and the players are told of a table's card-reading shoe.
type ReaderView struct {
	State   string `json:"state" enum:"none,connected,disconnected"`
	Error   string `json:"error,omitempty" doc:"What the shoe complains of, such as not-read or overdraw."`
	Fault   fault  `json:"fault,omitempty" doc:"Why the shoe had this round held, such as frames-lost. The dealer enters the rest by hand."`
	ByHand  bool   `json:"by_hand,omitempty" doc:"The shoe enters no more cards in this round."`
	Waiting []int  `json:"waiting,omitempty" doc:"The places that have been drawn, and whose cards the table does not have yet."`
	Typed   []int  `json:"typed,omitempty" doc:"The places whose cards the dealer entered, and not the shoe."`
}

func (s *state) readerView() ReaderView {
	if !s.config().HasReader {
		return ReaderView{State: "none"}
	}
	r := s.Round.Reading
	view := ReaderView{State: "disconnected", Error: s.Reader.Error, Fault: r.Fault, ByHand: r.IsByHand || r.Fault != ""}
	if s.Reader.IsConnected {
		view.State = "connected"
	}
	if s.Phase == dealing {
		view.Waiting = r.waiting(s.Round.Laid)
	}
	for _, c := range s.Round.Laid {
		if !c.IsRead {
			view.Typed = append(view.Typed, c.Place)
		}
	}
	return view
}
