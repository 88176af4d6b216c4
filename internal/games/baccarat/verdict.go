package baccarat

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// VerdictOf returns the result that a card-reading shoe should report for a finished coup.
func VerdictOf(coup baccarat.Coup) shoereader.Verdict {
	return shoereader.Verdict{
		Winner: coup.Winner().String(), PlayerPair: baccarat.BetPlayerPair.Wins(coup), BankerPair: baccarat.BetBankerPair.Wins(coup),
	}
}
