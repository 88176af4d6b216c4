package game

import (
	"math"

	"github.com/sabot-games/sabot/money"
)

// Taking is the sums of some decided bets. A stake that only goes back in a void is none.
type Taking struct {
	Bets int64
	// Payouts includes the stakes that went back.
	Stakes, Payouts money.Amount
	// Expected is the payouts at the exact return, in [ExpectedParts] of a cent.
	Expected int64
}

// ExpectedParts makes rounding negligible, and keeps the sums whole numbers that the audit can compare.
const ExpectedParts = 10_000

// Plus returns the sum of two takings.
func (t Taking) Plus(other Taking) Taking {
	return Taking{t.Bets + other.Bets, t.Stakes + other.Stakes, t.Payouts + other.Payouts, t.Expected + other.Expected}
}

// Take adds a decided bet to the outcome, with its exact return. A prize or a correction has no stake.
func (o *Outcome) Take(bet SettledBet, exactReturn float64) {
	if o.Takings == nil {
		o.Takings = map[string]Taking{}
	}
	taking := Taking{Stakes: bet.Stake, Payouts: bet.Returned, Expected: int64(math.Round(float64(bet.Stake) * ExpectedParts * exactReturn))}
	if bet.Stake > 0 {
		taking.Bets = 1
	}
	o.Takings[bet.Bet] = o.Takings[bet.Bet].Plus(taking)
}
