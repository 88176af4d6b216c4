package game

import (
	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
)

// FloorMove is a move that a game hands to [Floor.Decide].
type FloorMove interface{ event() FloorEvent }

// FloorEvent is what comes of a [FloorMove].
type FloorEvent struct {
	Kind   string `json:"kind"`
	Reason string `json:"reason,omitempty"`
}

// Why is the field of a command that is logged, and that needs no reason.
type Why struct {
	Reason string `json:"reason,omitempty" doc:"For the log. Up to 200 characters."`
}

// Admit returns the reason as it is logged.
func (w Why) Admit() (string, error) {
	if w.Reason == "" {
		return "", nil
	}
	return Reason(w.Reason)
}

const longestReason = 200

// Reason admits the reason that a member of staff gives.
func Reason(text string) (string, error) {
	reason, err := plaintext.Line(text, longestReason)
	if err != nil {
		return "", refusal.Invalid("bad_reason", "The reason %s.", err)
	}
	return reason, nil
}

type (
	takeOver       struct{ Why }
	handOver       struct{ Why }
	callSupervisor struct{ Why }
	release        struct{ Why }
	resume         struct{ Why }
	dealerMissed   struct{}
	pause          struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
	}
)

func (m takeOver) event() FloorEvent       { return FloorEvent{"take-over", m.Reason} }
func (m handOver) event() FloorEvent       { return FloorEvent{"hand-over", m.Reason} }
func (m callSupervisor) event() FloorEvent { return FloorEvent{"call-supervisor", m.Reason} }
func (m release) event() FloorEvent        { return FloorEvent{"release", m.Reason} }
func (m pause) event() FloorEvent          { return FloorEvent{"pause", m.Reason} }
func (m resume) event() FloorEvent         { return FloorEvent{"resume", m.Reason} }
func (dealerMissed) event() FloorEvent     { return FloorEvent{Kind: "dealer-away"} }

// PauseMoves are the floor's moves for any table, and FloorMoves for one that a person can deal at.
var (
	PauseMoves = []MoveType{
		{Name: "pause", Role: RoleSupervisor, Zero: pause{}, Doc: "Lets the round in play finish, and no new one start."},
		{Name: "resume", Role: RoleSupervisor, Zero: resume{}, Doc: "Ends a pause."},
	}
	FloorMoves = append([]MoveType{
		{Name: "take-over", Role: RoleDealer, Zero: takeOver{}, Doc: "Takes a free table. A supervisor can take any."},
		{Name: "hand-over", Role: RoleDealer, Zero: handOver{}, Doc: "Frees the table between rounds. A supervisor can at any time."},
		{Name: "call-supervisor", Role: RoleDealer, Zero: callSupervisor{}, Doc: "Holds the round until a supervisor acts."},
		{Name: "release", Role: RoleSupervisor, Zero: release{}, Doc: "Lets the dealer go on."},
	}, PauseMoves...)
)

// FloorEventType belongs among the events of a game with a [Floor].
var FloorEventType = EventType{Name: "floor", Zero: FloorEvent{}}

// Decide is [State.Decide] for the floor's moves.
func (f *Floor) Decide(sender Sender, move FloorMove, scene Scene) (_ Event, err error) {
	event := move.event()
	if _, needsReason := move.(pause); needsReason || event.Reason != "" {
		if event.Reason, err = Reason(event.Reason); err != nil {
			return nil, err
		}
	}
	switch move.(type) {
	case takeOver, callSupervisor:
		err = f.Admit(sender, scene.Automatic)
	case handOver:
		if err = f.Admit(sender, scene.Automatic); err == nil && scene.InPlay && sender.Role == RoleDealer {
			err = ErrRoundInPlay
		}
	case release:
		if !f.Held {
			err = refusal.Conflict("not_held", "Nobody has called a supervisor.")
		}
	}
	return event, err
}

// Outcome logs the event, as part of the round with that number.
func (e FloorEvent) Outcome(round int64) Outcome {
	return Outcome{Incident: Incident{Kind: e.Kind, Round: round, Reason: e.Reason}}
}

// Apply is [State.Apply] for the floor's events.
func (f *Floor) Apply(by Sender, event FloorEvent) {
	switch event.Kind {
	case "take-over":
		f.DealerID, f.Dealer, f.DealerAway = by.ID, by.Name, false
	case "hand-over":
		f.DealerID, f.Dealer, f.DealerAway = 0, "", false
	case "call-supervisor":
		f.Note(by)
		f.Held = true
	case "release":
		f.Held = false
	case "pause":
		f.Paused, f.PauseReason = true, event.Reason
	case "resume":
		f.Paused, f.PauseReason = false, ""
	case "dealer-away":
		f.DealerAway = true
	}
}
