package game

import (
	"math"

	"github.com/sabot-games/sabot/money"
)

// Taking is the sums of some bets, as the reports show them.
type Taking struct {
	// Bets and Stakes count each stake once, when it leaves the table for good by a win or a loss. A stake that its player
	// takes back, or that a void returns, is not counted.
	Bets   int64
	Stakes Total
	// Payouts is what reached the players' balances, which includes the stakes that came back with a win.
	Payouts Total

	// DecidedStakes and DecidedPayouts serve only to compare the actual return with the exact one. A stake that stays on the
	// table when it wins is in both for every win, because its exact return is per decision. Prizes are in neither.
	DecidedStakes, DecidedPayouts Total
	// Voided is the stakes of rounds that were voided after they had been paid. They are in none of the sums above.
	Voided Total
	// Expected is what DecidedStakes and Voided together would be paid at the exact return, in [ExpectedParts] of a cent.
	// A void leaves it as it is, because a round's record does not keep the exact returns.
	Expected Total
}

// ExpectedParts makes rounding negligible, and keeps the sums whole numbers that the audit can compare.
const ExpectedParts = 10_000

// The lines of a report that no game's bets have.
const (
	// CorrectionLine has the money of adjustments, and that of corrections which come on a later day than their round.
	CorrectionLine = "correction"
	// DebtLine has what corrections could not take back from a balance. The player still has it, so it stays a payout.
	DebtLine = "debt"
)

// Plus returns the sum of two takings.
func (t Taking) Plus(other Taking) Taking { return t.combine(other, t.Bets+other.Bets, Total.Plus) }

// Minus returns t without other.
func (t Taking) Minus(other Taking) Taking { return t.combine(other, t.Bets-other.Bets, Total.Minus) }

func (t Taking) combine(other Taking, bets int64, operation func(Total, Total) Total) Taking {
	return Taking{
		Bets:           bets,
		Stakes:         operation(t.Stakes, other.Stakes),
		Payouts:        operation(t.Payouts, other.Payouts),
		DecidedStakes:  operation(t.DecidedStakes, other.DecidedStakes),
		DecidedPayouts: operation(t.DecidedPayouts, other.DecidedPayouts),
		Voided:         operation(t.Voided, other.Voided),
		Expected:       operation(t.Expected, other.Expected),
	}
}

// Gain returns the stakes less the payouts.
func (t Taking) Gain() Total { return t.Stakes.Minus(t.Payouts) }

// ExpectedPayouts returns what DecidedStakes would be paid at the exact return, in cents. It is meant for the taking of one
// bet at one table, whose voided stakes had the same return as the others.
func (t Taking) ExpectedPayouts() float64 {
	if t.DecidedStakes.IsZero() {
		return 0
	}
	exactReturn := t.Expected.Float() / ExpectedParts / t.DecidedStakes.Plus(t.Voided).Float()
	return exactReturn * t.DecidedStakes.Float()
}

// TakingOf returns the sums of one settled bet, all but Expected. A bet without a stake is a further win of one that has been
// counted already.
func TakingOf(bet SettledBet) Taking {
	stake, returned := TotalOf(bet.Stake), TotalOf(bet.Returned)
	taking := Taking{Stakes: stake, Payouts: returned, DecidedStakes: stake, DecidedPayouts: returned}
	if bet.Stake > 0 {
		taking.Bets = 1
	}
	return taking
}

// Take adds a decided bet to the outcome, with its exact return.
func (o *Outcome) Take(bet SettledBet, exactReturn float64) {
	taking := TakingOf(bet)
	taking.Expected = expected(bet.Stake, exactReturn)
	o.addTaking(bet.Bet, taking)
}

// TakeStanding adds the win of a stake that stays on the table, with its exact return per decision.
func (o *Outcome) TakeStanding(bet string, stake, winnings money.Amount, exactReturn float64) {
	o.addTaking(bet, Taking{
		Payouts:        TotalOf(winnings),
		DecidedStakes:  TotalOf(stake),
		DecidedPayouts: TotalOf(stake + winnings),
		Expected:       expected(stake, exactReturn),
	})
}

// TakePayout adds money that is no part of a bet's exact return, such as a jackpot, as a line of its own.
func (o *Outcome) TakePayout(line string, amount money.Amount) {
	if amount != 0 {
		o.addTaking(line, Taking{Payouts: TotalOf(amount)})
	}
}

// expected cannot overflow for one stake, which is at most [LargestLimit].
func expected(stake money.Amount, exactReturn float64) Total {
	return TotalOf(int64(math.Round(float64(stake) * ExpectedParts * exactReturn)))
}

func (o *Outcome) addTaking(line string, taking Taking) {
	if o.Takings == nil {
		o.Takings = map[string]Taking{}
	}
	o.Takings[line] = o.Takings[line].Plus(taking)
}
