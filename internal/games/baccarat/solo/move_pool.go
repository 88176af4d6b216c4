package solo

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

type (
	movePoolMove struct {
		jackpot.Move
		Reason string `json:"reason" doc:"For the log. Up to 200 characters."`
	}
	poolMoved struct {
		game.Aside
		jackpot.Move
		Reason string        `json:"reason"`
		Pools  jackpot.Pools `json:"pools"`
	}
)

func (m movePoolMove) Decide(_ *state, env game.Env) (event, error) {
	reason, err := game.Reason(m.Reason)
	return poolMoved{Move: m.Move, Reason: reason, Pools: jackpot.Read(env.Balance)}, err
}

func (e poolMoved) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Log("move-pool", 0, e.String()+": "+e.Reason)
	return e.Pools.Move(outcome, s.Config.Terms.Jackpot, e.Move)
}

func (poolMoved) Apply(*state, game.Step) {}
