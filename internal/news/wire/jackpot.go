package wire

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Jackpot is the current size of the four jackpot pools, and their latest winners.
type Jackpot struct {
	Version int64                   `json:"version" doc:"Of two readings, the one with the higher version is newer."`
	Pools   map[string]money.Amount `json:"pools" doc:"By level: clubs, diamonds, hearts and spades."`
	Winners []JackpotWinner         `json:"winners" doc:"The last ten, newest first."`
}

// JackpotWinner is one win of a jackpot pool.
type JackpotWinner struct {
	Nickname string `json:"nickname"`
	Tag      string `json:"tag" doc:"Tells players with the same nickname apart."`
	Level    string `json:"level" enum:"clubs,diamonds,hearts,spades"`
	ledger.Mixed
	At time.Time `json:"at"`
}
