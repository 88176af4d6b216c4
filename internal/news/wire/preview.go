package wire

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Preview shows the money that a correction, void or adjustment of a past round would move, so that staff can review it first.
type Preview struct {
	game.Sums

	Count   int             `json:"count" doc:"The number of players who would gain or lose."`
	Changes []PreviewChange `json:"changes" doc:"The 100 largest of their changes, the largest first."`
	Erased  int             `json:"erased,omitempty" doc:"How many of those players are erased. Nobody can withdraw their money."`
}

// PreviewChange is one player's part in a [Preview].
type PreviewChange struct {
	Player     int64        `json:"player"`
	Nickname   string       `json:"nickname"`
	Tag        string       `json:"tag"`
	Difference money.Amount `json:"difference" doc:"What the player would get, or owe if it is negative."`
	InRound    bool         `json:"in_round" doc:"Whether the player acted in the round, or had a bet settled by it."`

	Denomination ledger.Denomination `json:"denomination,omitzero" doc:"That of the difference. Missing for the base currency."`
}
