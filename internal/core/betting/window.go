package betting

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Window is the time in which a round takes bets.
type Window struct {
	OpenedAt time.Time `json:"opened_at"`
	// ClosesAt is when the countdown ends. ClosedAt is when betting really closed, which a dealer can bring forward.
	ClosesAt time.Time `json:"closes_at"`
	ClosedAt time.Time `json:"closed_at"`
}

// Due returns the move that closes betting, at the end of the countdown.
func (w Window) Due(closing game.Move) game.Due {
	return game.Due{Move: closing, Since: w.OpenedAt, Wait: w.ClosesAt.Sub(w.OpenedAt)}
}
