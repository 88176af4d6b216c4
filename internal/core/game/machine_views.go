package game

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

func (m *machine[S, C]) Status() Status {
	floor, status := &m.Game.base().Floor, m.Game.Status()
	if m.Debits().HoldsPlay {
		status.Phase = Accepting
		status.Busy = true
	}
	status.Floor = floor.FloorStatus
	status.Floor.Closing = floor.IsShut && (status.IsUnderWay() || status.Busy)
	status.Floor.Closed = floor.IsShut && !status.Floor.Closing
	status.Dealer = floor.DealerName(status.Automatic)
	if status.Automatic {
		status.Floor.DealerAway = false
	}
	if status.Phase == Betting {
		status.ClosesAt = m.Game.Due().At()
	}
	return status
}

// Edges is nil for a game whose odds do not change as it is played.
func (m *machine[S, C]) Edges() []Edge {
	if game, counts := any(m.Game).(Counter); counts {
		return game.Edges()
	}
	return nil
}

// Pinned reports false for a game in which no stake stands.
func (m *machine[S, C]) Pinned(player ledger.PlayerID) (ledger.Denomination, bool) {
	if game, pins := any(m.Game).(Pinner); pins {
		return game.Pinned(player)
	}
	return ledger.Denomination{}, false
}

// Held is 0 in a game that keeps no stakes.
func (m *machine[S, C]) Held(player ledger.PlayerID) money.Amount {
	game, holds := any(m.Game).(interface {
		StakesOf(ledger.PlayerID) money.Amount
	})
	if !holds || !m.Game.Status().Busy {
		return 0
	}
	return game.StakesOf(player)
}

// Seated is nil for a game without seats.
func (m *machine[S, C]) Seated() []ledger.PlayerID {
	if game, hasSeats := any(m.Game).(Seating); hasSeats {
		return game.Seated()
	}
	return nil
}

func (m *machine[S, C]) NameSeats(nicknameOf func(ledger.PlayerID) string) {
	if game, hasSeats := any(m.Game).(Seating); hasSeats {
		game.NameSeats(nicknameOf)
	}
}

func (m *machine[S, C]) Exposure(event Event) money.Amount {
	if asked, isAsked := event.(DebitsAsked); isAsked {
		event = asked.intended
	}
	return m.Game.Exposure(event)
}

func (m *machine[S, C]) Rules() any                            { return m.Game.Rules() }
func (m *machine[S, C]) LobbySummary() any                     { return m.Game.LobbySummary() }
func (m *machine[S, C]) View() any                             { return m.Game.View() }
func (m *machine[S, C]) PlayerView(player ledger.PlayerID) any { return m.Game.PlayerView(player) }
