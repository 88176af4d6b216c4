package game

import "github.com/sabot-games/sabot/internal/base/refusal"

// The refusals that read the same in every game.
var (
	ErrBettingClosed     = refusal.Conflict("betting_closed", "No more bets: wait for the next round.")
	ErrBettingOpen       = refusal.Conflict("betting_open", "Betting is still open.")
	ErrNothingToTakeBack = refusal.Conflict("nothing_to_take_back", "There is nothing to take back.")
	ErrNoRound           = refusal.Conflict("no_round", "No round is in play.")
	ErrRoundInPlay       = refusal.Conflict("round_in_play", "The round in play must be confirmed or voided first.")
	ErrPaused            = refusal.Conflict("table_paused", "A supervisor has paused this table.")
	ErrNoVideo           = refusal.Conflict("video_required", "This table takes no bets until its video is back.")
	ErrClosed            = refusal.Conflict("table_closed", "This table is closed.")
)

// Require returns the error if the condition does not hold, and nil if it does. With [cmp.Or] it makes a list of rules:
//
//	return cmp.Or(game.Require(s.Phase == dealing, game.ErrNoRound), s.holds(card))
func Require(condition bool, err error) error {
	if condition {
		return nil
	}
	return err
}
