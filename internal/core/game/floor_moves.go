package game

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
)

// FloorMove is a move that changes the [Floor]. Games never see one.
type FloorMove interface{ event() FloorEvent }

// FloorEvent is the event of a [FloorMove]. Its kind is the command's name, "dealer-away", or one of those of [SetOpen]
// and [SetVideo].
type FloorEvent struct {
	Kind   string `json:"kind"`
	Reason string `json:"reason,omitempty"`
}

// Why is embedded in a move that is logged, and for which a reason is optional.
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

// Reason checks a reason that a member of staff must give, and returns it as it is logged.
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

// PauseMoves are the floor's moves at every table. FloorMoves adds those for a game that a person can deal.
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

func (f *Floor) decide(sender Sender, move FloorMove, status Status) (_ Event, err error) {
	event := move.event()
	if _, needsReason := move.(pause); needsReason || event.Reason != "" {
		if event.Reason, err = Reason(event.Reason); err != nil {
			return nil, err
		}
	}
	switch move.(type) {
	case takeOver, callSupervisor:
		err = f.admit(sender, status.Automatic)
	case handOver:
		leavesRound := status.InPlay && sender.Role == RoleDealer
		err = cmp.Or(f.admit(sender, status.Automatic), Require(!leavesRound, ErrRoundInPlay))
	case release:
		err = Require(f.Held, refusal.Conflict("not_held", "Nobody has called a supervisor."))
	}
	return event, err
}

func (f *Floor) apply(by Sender, event FloorEvent) {
	switch event.Kind {
	case "take-over":
		f.giveTo(by)
	case "hand-over":
		f.giveTo(Sender{})
	case "call-supervisor":
		f.noteAction(by)
		f.Held = true
	case "release":
		f.Held = false
	case "pause":
		f.Paused = true
		f.PauseReason = event.Reason
	case "resume":
		f.Paused = false
		f.PauseReason = ""
	case closeTable, reopenTable:
		f.IsShut = event.Kind == closeTable
		f.DealerAway = false
	case videoLost, videoBack:
		f.NoVideo = event.Kind == videoLost
	case "dealer-away":
		f.DealerAway = true
	}
}
