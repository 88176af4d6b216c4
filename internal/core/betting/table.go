package betting

import (
	"maps"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Table is the state of a game that embeds [Slips]. The game writes Status and Admit. Slips has defaults for the other
// methods, which a game replaces where its rules differ.
type Table[B Bet[B]] interface {
	slips() *Slips[B]

	// Status tells whether bets are being taken, by its phase.
	Status() game.Status
	// Admit refuses stakes that the player may not add to their slip. It takes all of them or none.
	Admit(player ledger.PlayerID, tariff game.Tariff, stakes Stakes[B]) error
	game.Pinner

	// Doubles reports whether the command double applies to a stake on that bet.
	Doubles(bet B) bool
	// Repeatable returns the stakes that a rebet by the sender would place.
	Repeatable(game.Env) (Stakes[B], error)
	// LeavesOut returns why a rebet skips that bet and places the others, or nil if it does not.
	LeavesOut(bet B) error
	// SlipChanged is called after each event of this package has been applied.
	SlipChanged(game.Step)
}

// Doubles is true of every bet.
func (*Slips[B]) Doubles(B) bool { return true }

// Repeatable returns the stakes of the last round that the sender played at this table.
func (*Slips[B]) Repeatable(env game.Env) (Stakes[B], error) { return StakesOf[B](env.LastBets) }

// LeavesOut skips no bet.
func (*Slips[B]) LeavesOut(B) error { return nil }

// SlipChanged does nothing.
func (*Slips[B]) SlipChanged(game.Step) {}

// SlipView is what a player sees of their slip, in a game that has no view of its own for that.
type SlipView struct {
	Bets    map[string]money.Amount `json:"bets"`
	CanUndo bool                    `json:"can_undo"`
}

// PlayerView is the default for [game.Views].
func (s *Slips[B]) PlayerView(player ledger.PlayerID) any {
	slip := s.SlipOf(player)
	view := SlipView{Bets: map[string]money.Amount{}, CanUndo: slip.CanUndo()}
	for bet, stake := range slip.Held {
		view.Bets[bet.String()] = stake
	}
	return view
}

// WithSlips adds the commands bet, undo, clear, double and rebet, and their events, to a game.
func WithSlips[B Bet[B], S interface {
	game.StateOf[C]
	Table[B]
}, C any](definition game.Definition[S, C]) game.Definition[S, C] {
	const player = game.RolePlayer
	definition.Commands = append([]game.CommandOf[S]{
		{Name: "bet", Role: player, Move: betMove[S, B]{}, Stakes: true, Doc: "Places stakes, all of them or none."},
		{Name: "undo", Role: player, Event: undone[S, B]{}, Doc: "Takes back this round's last bet, double or rebet."},
		{Name: "clear", Role: player, Event: cleared[S, B]{}, Doc: "Takes back every stake that was placed in this round."},
		{Name: "double", Role: player, Move: doubleMove[S, B]{}, Stakes: true, Doc: "Doubles every stake that the rules allow to be doubled."},
		{Name: "rebet", Role: player, Move: rebetMove[S, B]{}, Stakes: true, Doc: "Adds the previous stakes, as far as the rules allow."},
	}, definition.Commands...)
	events := map[string]game.EventOf[S]{"staked": Staked[S, B]{}, "undone": undone[S, B]{}, "cleared": cleared[S, B]{}}
	maps.Copy(events, definition.Events)
	definition.Events = events
	return definition
}
