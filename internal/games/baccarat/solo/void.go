package solo

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// voided undoes the money of a round that was paid. Its cards stay out, its contribution stays in the pools, and a
// bonus that it started stands.
type voided struct {
	Round  int64       `json:"round"`
	Record Record      `json:"record"`
	Change game.Change `json:"change"`
}

func (s *state) void(move voidMove, env game.Env) (game.Event, error) {
	reason, err := game.Reason(move.Reason)
	switch {
	case err != nil:
		return nil, err
	case env.Past == nil:
		return nil, game.ErrWhichRound
	case env.Past.Void:
		return nil, game.ErrRoundVoid
	}
	event := voided{Round: env.Past.Number}
	if err := json.Unmarshal(env.Past.Record, &event.Record); err != nil {
		return nil, err
	}
	if event.Record.Bonus != nil {
		return nil, refusal.Conflict("automatic_result", "A jackpot that was won cannot be voided.")
	}
	event.Record.Winner, event.Record.VoidReason = "", reason
	bets := env.Past.Results[0].Bets
	stakes, err := common.StakesOf(bets)
	staked, returned := game.Totals(bets)
	event.Change = env.Change(s.place.Player, staked-returned)
	event.Change.Bets = common.StakeBack.All(stakes)
	return event, err
}

func (e voided) outcome(place game.Place) game.Outcome {
	correction := game.Correction{Round: e.Round, Reason: e.Record.VoidReason, Void: true, Record: e.Record, Changes: []game.Change{e.Change}}
	return correction.Outcome("void", ledger.House(place.Table))
}
