// Package turnover has the arithmetic behind the reports: what was staked and paid out, summed by day, table and bet.
package turnover

import (
	"math"
	"math/big"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Sums is the turnover and the payouts of some bets.
type Sums struct {
	// Bets and Stakes count each stake once, when it leaves the table for good by a win or a loss. A stake that its player
	// takes back, or that a void returns, is not counted.
	Bets   int64
	Stakes Total
	// Payouts is what reached the players' balances, which includes the stakes that came back with a win.
	Payouts Total

	// DecidedStakes and DecidedPayouts serve only to compare the actual RTP with the exact one. A stake that stays on the
	// table when it wins is counted in both at every win, because its exact RTP is per decision. Prizes are in neither.
	DecidedStakes, DecidedPayouts Total
	// Voided is the stakes of rounds that were voided after they had been paid. They are in none of the sums above.
	Voided Total
	// Expected is what DecidedStakes and Voided together would be paid at the exact RTP, in ten-thousandths of a cent.
	// A void leaves it as it is, because a round's record does not keep the exact RTP of its bets.
	Expected Total
	// ForeignGGR is the GGR in the stakes' own currency, if that is not the base. It serves to check the sums against the ledger.
	ForeignGGR Total
}

// expectedPartsPerCent is the unit of [Sums.Expected]. It makes rounding negligible, and keeps the sums whole numbers that the
// audit can compare.
const expectedPartsPerCent = 10_000

// A report has a line for each bet, by the bet's name, one for each kind of remedy, and these two besides.
const (
	// CorrectionLine has the money of adjustments, and that of corrections which come on a later day than their round.
	CorrectionLine = "correction"
	// DebtLine has what corrections could not take back from a balance. The player still has it, so it stays a payout.
	DebtLine = "debt"
)

// OfBet returns the sums of one settled bet, all but Expected. A stake of 0 means a further win of a stake that has been counted
// already.
func OfBet(stake, returned money.Amount) Sums {
	sums := Sums{
		Stakes:         TotalOf(stake),
		Payouts:        TotalOf(returned),
		DecidedStakes:  TotalOf(stake),
		DecidedPayouts: TotalOf(returned),
	}
	if stake > 0 {
		sums.Bets = 1
	}
	return sums
}

// Expected returns the value of [Sums.Expected] for one stake. It cannot overflow for a stake within the largest table limit.
func Expected(stake money.Amount, exactRTP float64) Total {
	return TotalOf(int64(math.Round(float64(stake) * expectedPartsPerCent * exactRTP)))
}

// Plus returns s and other added together.
func (s Sums) Plus(other Sums) Sums { return s.combine(other, s.Bets+other.Bets, Total.Plus) }

// Minus returns s without other.
func (s Sums) Minus(other Sums) Sums { return s.combine(other, s.Bets-other.Bets, Total.Minus) }

func (s Sums) combine(other Sums, bets int64, operation func(Total, Total) Total) Sums {
	return Sums{
		Bets:           bets,
		Stakes:         operation(s.Stakes, other.Stakes),
		Payouts:        operation(s.Payouts, other.Payouts),
		DecidedStakes:  operation(s.DecidedStakes, other.DecidedStakes),
		DecidedPayouts: operation(s.DecidedPayouts, other.DecidedPayouts),
		Voided:         operation(s.Voided, other.Voided),
		Expected:       operation(s.Expected, other.Expected),
		ForeignGGR:     operation(s.ForeignGGR, other.ForeignGGR),
	}
}

// valued converts sums from another currency to millionths of a cent of the base currency. In whole cents, a day of ¥100 stakes
// that are each worth 0.625 would lose half of its GGR.
func (s Sums) valued(d ledger.Denomination) Sums {
	if d.Currency.IsBase() {
		return s
	}
	valued := s.combine(s, s.Bets, func(total, _ Total) Total { return total.InParts().Value(d) })
	valued.ForeignGGR = s.GGR()
	return valued
}

// InCents returns the sums of a [Daily]'s line in a currency, each rounded to the nearest cent of the base currency.
func (s Sums) InCents(currency ledger.Currency) Sums {
	if currency.IsBase() {
		return s
	}
	rounded := s.combine(s, s.Bets, func(total, _ Total) Total { return total.dividedBy(ledger.PartsPerCent) })
	rounded.ForeignGGR = s.ForeignGGR
	// The exact RTP is Expected over these stakes, and must not change with their rounding.
	if stakes := s.DecidedStakes.Plus(s.Voided); !stakes.IsZero() {
		rounded.Expected = s.Expected.Times(new(big.Rat).SetFrac(rounded.DecidedStakes.Plus(rounded.Voided).big(), stakes.big()))
	}
	return rounded
}

// GGR returns the gross gaming revenue: the stakes less the payouts.
func (s Sums) GGR() Total { return s.Stakes.Minus(s.Payouts) }

// ExpectedPayouts returns what DecidedStakes would be paid at the exact RTP, in cents. Call it on the sums of one bet at one
// table: it assumes that the voided stakes had the same RTP as the others.
func (s Sums) ExpectedPayouts() float64 {
	if s.DecidedStakes.IsZero() {
		return 0
	}
	exactRTP := s.Expected.Float() / expectedPartsPerCent / s.DecidedStakes.Plus(s.Voided).Float()
	return exactRTP * s.DecidedStakes.Float()
}
