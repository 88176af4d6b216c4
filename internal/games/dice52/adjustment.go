package dice52

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// adjusted pays one player for a throw that was confirmed wrongly. The throw stands, since later ones build on it.
type adjusted struct {
	Round  int64       `json:"round"`
	Reason string      `json:"reason"`
	Change game.Change `json:"change"`
}

func adjust(move adjustMove, env game.Env) (game.Event, error) {
	reason, err := game.Reason(move.Reason)
	switch {
	case err != nil:
		return nil, err
	case env.Past == nil:
		return nil, game.ErrWhichRound
	case move.Player == 0:
		return nil, refusal.Invalid("malformed", `The command needs a "player".`)
	case move.Amount == 0 || move.Amount > game.LargestLimit || move.Amount < -game.LargestLimit:
		return nil, refusal.Invalid("bad_amount", "An adjustment is 0.01 to %s, either way.", game.LargestLimit)
	}
	var record Record
	if err := json.Unmarshal(env.Past.Record, &record); err != nil {
		return nil, err
	}
	if record.Commitment != "" {
		return nil, game.ErrAutomaticResult
	}
	if len(record.Dice) == 0 {
		return nil, refusal.Conflict("no_throw", "That round had no throw.")
	}
	return adjusted{Round: env.Past.Number, Reason: reason, Change: env.Change(move.Player, move.Amount)}, nil
}

func (e adjusted) outcome(house ledger.Account) game.Outcome {
	return game.Correction{Round: e.Round, Reason: e.Reason, Changes: []game.Change{e.Change}}.Outcome("adjust", house)
}
