package turnover

import (
	"fmt"
	"math/big"
	"math/bits"
	"strings"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Total is a sum of amounts, kept in 128 bits. A balance is bounded by the ledger, but turnover grows without end, and a sum
// for a report must never be the reason why a round cannot be paid. It takes 2⁶⁴ additions of an int64 to overflow a Total.
//
// The zero value is 0, and totals can be compared with ==.
type Total struct {
	high int64
	low  uint64
}

// TotalOf returns a number as a total.
func TotalOf[Number ~int64](n Number) Total { return Total{high: int64(n) >> 63, low: uint64(n)} }

// Plus returns t + other.
func (t Total) Plus(other Total) Total {
	low, carry := bits.Add64(t.low, other.low, 0)
	return Total{high: t.high + other.high + int64(carry), low: low}
}

// Minus returns t − other.
func (t Total) Minus(other Total) Total {
	low, borrow := bits.Sub64(t.low, other.low, 0)
	return Total{high: t.high - other.high - int64(borrow), low: low}
}

// IsZero reports whether t is 0.
func (t Total) IsZero() bool { return t == Total{} }

func (t Total) big() *big.Int {
	n := big.NewInt(t.high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(t.low))
}

// Float returns the nearest floating-point number, for ratios and charts.
func (t Total) Float() float64 {
	nearest, _ := t.big().Float64()
	return nearest
}

// String writes a total of cents as a [money.Amount] is written, such as "-10.50".
func (t Total) String() string { return new(big.Rat).SetFrac(t.big(), big.NewInt(100)).FloatString(2) }

// Digits writes the total as a whole number, which is how it is stored.
func (t Total) Digits() string { return t.big().String() }

// ParseTotal reads what [Total.Digits] has written.
func ParseTotal(digits string) (Total, error) {
	n, isNumber := new(big.Int).SetString(digits, 10)
	if !isNumber || n.BitLen() > 127 {
		return Total{}, fmt.Errorf("%.50q is no whole number of 128 bits", digits)
	}
	return totalOfBig(n), nil
}

func totalOfBig(n *big.Int) Total {
	high, low := new(big.Int).DivMod(n, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int))
	return Total{high: high.Int64(), low: low.Uint64()}
}

// Times returns t multiplied by a fraction, rounded towards zero.
func (t Total) Times(factor *big.Rat) Total {
	product := t.big()
	return totalOfBig(product.Quo(product.Mul(product, factor.Num()), factor.Denom()))
}

// InParts converts a total of cents to [ledger.PartsPerCent].
func (t Total) InParts() Total {
	carry, low := bits.Mul64(t.low, ledger.PartsPerCent)
	return Total{high: t.high*ledger.PartsPerCent + int64(carry), low: low}
}

// dividedBy rounds to the nearest whole number, and halves away from zero.
func (t Total) dividedBy(divisor int64) Total {
	half := TotalOf(int64(t.big().Sign()) * divisor / 2)
	return t.Plus(half).Times(big.NewRat(1, divisor))
}

// Value returns what a total in a denomination's currency is worth in the base currency, rounded towards zero.
func (t Total) Value(d ledger.Denomination) Total {
	if d.Rate == (ledger.Rate{}) {
		return t
	}
	rate := d.Rate.Rat()
	return t.Times(rate.Inv(rate))
}

// MarshalText writes the same text as [Total.String].
func (t Total) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what [Total.String] has written.
func (t *Total) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTotal(strings.Replace(string(text), ".", "", 1))
	return err
}
