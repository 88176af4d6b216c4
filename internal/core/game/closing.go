package game

// A table closes in three steps. It is told so with [SetOpen]. It then finishes what is in play, and starts no new round. At last it
// winds up: it returns the stakes that would have stood for another round, and discloses the seeds that it has used.

// ClosingReason is the reason of a void that returns a closing table's standing stakes.
const ClosingReason = "The table has closed."

// SetOpen is the move with which a table tells its own state whether it is open. If that has changed, it becomes an event.
type SetOpen struct{ IsOpen bool }

// WindUp is the move with which a closed table finishes a player's private game for them. The table sends it until no event
// comes of it. A shared game needs no such move, because its winding up falls [State.Due].
type WindUp struct{}

// Winder is a state that has something to do before its table is closed.
type Winder[S any] interface {
	// WindUp returns the next move, or nil if there is none left. It is not called while a round is in play.
	WindUp() MoveOf[S]
}

// The kinds of [FloorEvent] that [SetOpen] leads to.
const (
	closeTable  = "close-table"
	reopenTable = "reopen-table"
)

func (m *machine[S, C]) setOpen(move SetOpen) (Event, error) {
	switch {
	case move.IsOpen != m.Game.base().Floor.IsShut:
		return unchanged()
	case move.IsOpen:
		return FloorEvent{Kind: reopenTable}, nil
	}
	return FloorEvent{Kind: closeTable}, nil
}

// windUpMove returns the game's next move of winding up, or nil.
func (m *machine[S, C]) windUpMove() MoveOf[S] {
	if game, windsUp := any(m.Game).(Winder[S]); windsUp {
		return game.WindUp()
	}
	return nil
}

func (m *machine[S, C]) windUp(env Env) (Event, error) {
	if move := m.windUpMove(); move != nil {
		return move.Decide(m.Game, env)
	}
	return unchanged()
}

// dueAtClosing returns the next move of winding up. It comes when the next round would have, so that players see the last result.
func (m *machine[S, C]) dueAtClosing() Due {
	move := m.windUpMove()
	if move == nil {
		return Due{}
	}
	due := m.Game.Due()
	due.Move = move
	return due
}
