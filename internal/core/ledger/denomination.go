package ledger

import (
	"math/big"
	"math/bits"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// Denomination is how one player's money counts at a table: its currency, and that currency's figures when the stake was placed.
// The zero value is the base currency, with two decimals.
//
// A game keeps a denomination with each stake and asks it to round, scale and value amounts. It never reads the fields.
type Denomination struct {
	Currency   Currency `json:"currency,omitzero" doc:"Missing for the base currency."`
	Rate       Rate     `json:"rate,omitzero" doc:"Units of the currency for one unit of the base currency."`
	Multiplier int64    `json:"multiplier,omitempty" doc:"What the table's limits and fixed amounts are multiplied by."`
	IsWhole    bool     `json:"whole,omitempty" doc:"The currency has no decimals, so every stake and payout ends in .00."`
}

// MostScaled is the most that [Denomination.Scale] returns. It keeps any crowd's winnings far below what an account can hold.
const MostScaled money.Amount = 10_000_000_000_00

// Decimals returns 0 or 2.
func (d Denomination) Decimals() int {
	if d.IsWhole {
		return 0
	}
	return 2
}

// Coin returns the smallest amount that a player can stake or be paid.
func (d Denomination) Coin() money.Amount {
	if d.IsWhole {
		return 1_00
	}
	return 1
}

// Floor rounds an amount that is not negative down to whole coins.
func (d Denomination) Floor(amount money.Amount) money.Amount { return amount - amount%d.Coin() }

// Ceil rounds an amount that is not negative up to whole coins.
func (d Denomination) Ceil(amount money.Amount) money.Amount { return d.Floor(amount + d.Coin() - 1) }

// AdmitCoins refuses an amount that is not a whole number of coins, such as half a yen.
func (d Denomination) AdmitCoins(amount money.Amount) error {
	if amount%d.Coin() != 0 {
		return refusal.Invalid("bad_amount", "This currency has no decimals, so an amount must end in .00, and %s does not.", amount)
	}
	return nil
}

// Scale multiplies an amount from a table's settings, such as a limit, by the multiplier. It does not round.
func (d Denomination) Scale(amount money.Amount) money.Amount {
	if d.Multiplier <= 1 {
		return amount
	}
	return min(fraction(amount, d.Multiplier, 1, false), MostScaled)
}

// Value returns what an amount is worth in the base currency, rounded towards zero.
func (d Denomination) Value(amount money.Amount) money.Amount {
	return fraction(amount, rateUnit, d.Rate.inParts(), false)
}

// ExactValue is [Denomination.Value] without rounding.
func (d Denomination) ExactValue(amount money.Amount) *big.Rat {
	return new(big.Rat).Quo(big.NewRat(int64(amount), 1), d.Rate.Rat())
}

// Cost is [Denomination.Value] rounded up. It is what a pool gives up when it pays that amount.
func (d Denomination) Cost(amount money.Amount) money.Amount {
	return fraction(amount, rateUnit, d.Rate.inParts(), true)
}

// Buys returns what an amount of the base currency buys of this one, rounded towards zero to hundredths.
func (d Denomination) Buys(value money.Amount) money.Amount {
	return fraction(value, d.Rate.inParts(), rateUnit, false)
}

// Weight returns the exact value, in the base currency, of 1.00 in a table's settings. With a rate of 160 and a multiplier of 100,
// it is 5/8.
func (d Denomination) Weight() *big.Rat {
	return new(big.Rat).Quo(big.NewRat(max(d.Multiplier, 1), 1), d.Rate.Rat())
}

// Heavier returns whichever of the two has the greater [Denomination.Weight], or d if they are equal.
func (d Denomination) Heavier(other Denomination) Denomination {
	if other != d && other.Weight().Cmp(d.Weight()) > 0 {
		return other
	}
	return d
}

// fraction returns amount × numerator ÷ denominator, rounded towards zero or away from it. A result beyond [money.Max] is cut to that.
func fraction(amount money.Amount, numerator, denominator int64, roundsAway bool) money.Amount {
	switch {
	case numerator == denominator:
		return amount
	case amount < 0:
		return -fraction(-amount, numerator, denominator, roundsAway)
	}
	high, low := bits.Mul64(uint64(amount), uint64(numerator))
	if high >= uint64(denominator) {
		return money.Max
	}
	quotient, remainder := bits.Div64(high, low, uint64(denominator))
	if quotient >= uint64(money.Max) {
		return money.Max
	}
	if roundsAway && remainder > 0 {
		quotient++
	}
	return money.Amount(quotient)
}

// Purse is a player together with the denomination of their stake.
type Purse struct {
	Player PlayerID
	Denomination
}
