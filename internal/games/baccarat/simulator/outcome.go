package simulator

import "github.com/sabot-games/sabot/baccarat"

// Outcome is a [baccarat.Ending] in 16 bits. The low byte has the two totals, and the high byte is a sum of the constants below.
type Outcome uint16

const (
	playerShift = 4

	// These two are multiplied by the hand's [baccarat.Pair].
	playerPair = 0x0100
	bankerPair = 0x0400
	pairsMatch = 0x1000

	// The top two bits count the third cards. The small remainders keep the counts of the four ways to draw from competing for the
	// same lines of the processor's cache. They overlap the pairs' bits, so the rest of the high byte serves only as an index.
	playerDrew      = 0x4100
	bankerDrew      = 0x6200
	thirdCardsShift = 14
)

// OutcomeOf returns the outcome of the rounds that have that ending. Different endings have different outcomes.
func OutcomeOf(e baccarat.Ending) Outcome {
	totals := Outcome(e.PlayerTotal<<playerShift | e.BankerTotal)
	pairs := playerPair*Outcome(e.PlayerPair) + bankerPair*Outcome(e.BankerPair) + pairsMatch*oneIf(e.PairsMatch)
	return totals + pairs + playerDrew*oneIf(e.PlayerDrew) + bankerDrew*oneIf(e.BankerDrew)
}

// cards returns how many cards the round took.
func (o Outcome) cards() uint { return 4 + uint(o>>thirdCardsShift) }

// oneIf converts a bool to 1 or 0. The compiler does this without a branch.
func oneIf(holds bool) Outcome {
	if holds {
		return 1
	}
	return 0
}
