// Package money represents amounts as whole cents, and odds as exact ratios.
//
// No amount is ever computed in floating point. The only rounding is in [Odds.Winnings], which rounds down to the cent.
// An [Amount] has no currency.
package money

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Amount is a number of cents, so the constant 10_50 is 10.50. Its text form, which JSON uses too, is a decimal string
// with two decimals: "10.50".
type Amount int64

// Max is the largest amount that [Parse] reads: 999,999,999,999.99. Any [Odds] can be paid on it without overflow.
const Max Amount = 1e14 - 1

// ErrInvalid is wrapped by the errors for text that is not an amount.
var ErrInvalid = errors.New("not an amount")

// Parse reads a decimal such as "10", "10.5" or "-10.50". It rejects more than two decimals, an amount beyond ±[Max],
// white space, a plus sign, an exponent and thousands separators. Its error wraps [ErrInvalid].
func Parse(text string) (Amount, error) { return parse(text, Max) }

func parse(text string, limit Amount) (Amount, error) {
	digits, negative := strings.CutPrefix(text, "-")
	cents, err := parseDecimal(digits, 2, int64(limit))
	if err != nil {
		return 0, fmt.Errorf("%.24q is %w: %w", text, ErrInvalid, err)
	}
	if negative {
		cents = -cents
	}
	return Amount(cents), nil
}

// Add returns a + b and true, or a meaningless amount and false if the sum overflows an int64. The sum may exceed [Max].
func (a Amount) Add(b Amount) (Amount, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

// String returns the amount with two decimals and no thousands separators, such as "-1234.50".
func (a Amount) String() string { return string(a.appendTo(make([]byte, 0, 24))) }

func (a Amount) appendTo(text []byte) []byte {
	cents := uint64(a)
	if a < 0 {
		text = append(text, '-')
		cents = -cents
	}
	text = strconv.AppendUint(text, cents/100, 10)
	return append(text, '.', '0'+byte(cents/10%10), '0'+byte(cents%10))
}

// MarshalText returns the same text as [Amount.String].
func (a Amount) MarshalText() ([]byte, error) { return a.appendTo(make([]byte, 0, 16)), nil }

// UnmarshalText reads an amount as [Parse] does, except that it accepts amounts beyond [Max]. A total can grow past Max,
// and must still be readable after it was stored. Use Parse for input from users.
func (a *Amount) UnmarshalText(text []byte) (err error) {
	*a, err = parse(string(text), math.MaxInt64)
	return err
}

// parseDecimal reads an unsigned decimal with up to places decimals, and returns it multiplied by 10^places.
// For example, "10.5" with 2 places is 1050. It fails if the result would exceed limit.
func parseDecimal(text string, places int, limit int64) (int64, error) {
	whole, fraction, hasPoint := strings.Cut(text, ".")
	if !isDigits(whole) || hasPoint && !isDigits(fraction) {
		return 0, errors.New("write digits with an optional point, such as 10.50")
	}
	if len(fraction) > places {
		return 0, fmt.Errorf("it has more than %d decimals", places)
	}
	var units int64
	for _, digit := range whole + fraction + strings.Repeat("0", places-len(fraction)) {
		if units > (limit-int64(digit-'0'))/10 {
			return 0, errors.New("it is too large")
		}
		units = units*10 + int64(digit-'0')
	}
	return units, nil
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
