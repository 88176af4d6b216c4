package dice52

import (
	"cmp"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

type (
	joinMove struct {
		Bets Stakes `json:"bets,omitempty" doc:"Amounts by bet. Without them, the player's last stakes are repeated, main game included."`
	}
	// joined is a seat and stakes in one event, so that a player whose stakes are refused is not left with a seat.
	joined struct {
		betting.Staked[*state, dice52.Bet]

		Seat int `json:"seat"`
	}
)

var errTableFull = refusal.Conflict("table_full", "All %d seats are taken.", seatCount)

func (m joinMove) Decide(s *state, env game.Env) (event, error) {
	staked := betting.Staked[*state, dice52.Bet]{Command: "bet", Bets: m.Bets, Tariff: env.TariffAt(s)}
	if len(m.Bets) == 0 {
		staked.Command = "rebet"
		staked.Bets = s.repeatable(env.Player(), true)
	}
	return joined{Staked: staked, Seat: cmp.Or(s.seatOf(env.Player()), s.firstFreeSeat())}, nil
}

func (e joined) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	player := step.Player()
	if err := cmp.Or(e.Charge(s, step, outcome), s.admit(player, e.Tariff, e.Bets, true)); err != nil {
		return err
	}
	if e.Seat == 0 {
		return errTableFull
	}
	return sat{Seat: e.Seat}.Outcome(s, step, outcome)
}

func (e joined) Apply(s *state, step game.Step) {
	if s.seatOf(step.Player()) == 0 {
		sat{Seat: e.Seat}.Apply(s, step)
	}
	step.Event = e.Staked
	e.Staked.Apply(s, step)
}

// firstFreeSeat returns 0 if every seat is taken.
func (s *state) firstFreeSeat() int {
	for i, seat := range s.Seats {
		if seat.Player == 0 {
			return i + 1
		}
	}
	return 0
}

// canRejoin reports whether a player's last stakes in the main game could be repeated, if the table had not freed their seat.
func (s *state) canRejoin(player ledger.PlayerID) bool {
	h := s.holdingOf(player)
	return len(h.LastMain) > 0 && !h.GaveUpSeat && !s.Series.Started && s.seatOf(player) == 0
}
