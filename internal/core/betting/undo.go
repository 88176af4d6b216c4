package betting

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

var errNothingToUndo = refusal.Conflict("nothing_to_undo", "There is no bet to take back.")

type undone[S Table[B], B Bet[B]] struct{}

func (undone[S, B]) Outcome(table S, step game.Step, outcome *game.Outcome) error {
	slip := table.slips().SlipOf(step.Player())
	if err := cmp.Or(takesBets(table), game.Require(slip.CanUndo(), errNothingToUndo)); err != nil {
		return err
	}
	outcome.Refund(table.slips().PurseOf(step.Player()), slip.lastPlaced().Sum())
	return nil
}

func (undone[S, B]) Apply(table S, step game.Step) {
	slips := table.slips()
	slips.GiveBack(step, "undo", slips.SlipOf(step.Player()).lastPlaced())
	table.SlipChanged(step)
}

type cleared[S Table[B], B Bet[B]] struct{}

// Outcome accepts a clear with nothing to take back, so that a double tap is no error. Such a clear counts towards the
// player's actions, while one that does take something back is always allowed.
func (cleared[S, B]) Outcome(table S, step game.Step, outcome *game.Outcome) error {
	slip := table.slips().SlipOf(step.Player())
	if !slip.CanUndo() {
		return cmp.Or(takesBets(table), slip.AdmitAction())
	}
	outcome.Refund(table.slips().PurseOf(step.Player()), slip.allPlaced().Sum())
	return takesBets(table)
}

func (cleared[S, B]) Apply(table S, step game.Step) {
	slips := table.slips()
	slips.GiveBack(step, "clear", slips.SlipOf(step.Player()).allPlaced())
	table.SlipChanged(step)
}
