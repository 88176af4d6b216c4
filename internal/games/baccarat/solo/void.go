package solo

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

type (
	voidMove struct {
		Of     string `json:"of" doc:"The id of a round that is paid."`
		Reason string `json:"reason" doc:"Up to 200 characters. The player sees it."`
	}
	// voided undoes the money of a round that was paid. The round's cards stay out of the shoe, its contribution stays in the
	// pools, and a bonus that it started stands.
	voided struct {
		game.Aside

		Round  int64       `json:"round"`
		Record Record      `json:"record"`
		Change game.Change `json:"change"`
	}
)

func (m voidMove) Needs(*state) game.Needs { return game.Needs{Round: m.Of} }

func (m voidMove) Decide(_ *state, env game.Env) (event, error) {
	var record Record
	reason, err := env.ReadPast(m.Reason, &record, nil)
	switch {
	case err != nil:
		return nil, err
	case env.Past.Void:
		return nil, game.ErrRoundVoid
	case record.Bonus != nil:
		return nil, refusal.Conflict("automatic_result", "A jackpot that was won cannot be voided.")
	}
	record.Winner = ""
	record.VoidReason = reason
	paid := env.Past.Results[0].Bets
	stakes, err := betting.StakesOf[common.Bet](paid)
	staked, returned := game.Totals(paid)
	change := env.Change(env.Past.Results[0].Purse, staked-returned)
	change.Bets = common.StakeBack.All(stakes)
	return voided{Round: env.Past.Number, Record: record, Change: change}, err
}

func (e voided) Outcome(_ *state, _ game.Step, outcome *game.Outcome) error {
	changes := []game.Change{e.Change}
	outcome.Correct("void", game.Correction{Round: e.Round, Reason: e.Record.VoidReason, Void: true, Record: e.Record, Changes: changes})
	return nil
}

// Apply changes only what the player sees of their latest round.
func (e voided) Apply(s *state, _ game.Step) {
	if e.Round == s.Latest.Number {
		s.Latest.VoidReason = e.Record.VoidReason
		s.Latest.Bets = e.Change.Bets
		s.Latest.WinningBets = []common.Bet{}
	}
}
