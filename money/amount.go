// Package money has amounts in whole cents and odds as exact ratios. No amount is worked out in floating point.
package money

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Amount is a number of cents. It is written as a decimal string: "10.50".
type Amount int64

// Max is the largest amount that [Parse] reads: 999,999,999,999.99. Any [Odds] can be paid on it without overflow.
const Max Amount = 1e14 - 1

// ErrInvalid is wrapped by every error about text that is not an amount.
var ErrInvalid = errors.New("not an amount")

// Parse reads a decimal such as "10", "10.5" or "-10.50". It refuses more than two decimals and anything beyond [Max].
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

// Add returns a + b, and false if the sum overflows.
func (a Amount) Add(b Amount) (Amount, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

// String writes the amount with two decimals and no grouping.
func (a Amount) String() string { return string(a.appendTo(make([]byte, 0, 24))) }

func (a Amount) appendTo(text []byte) []byte {
	cents := uint64(a)
	if a < 0 {
		text, cents = append(text, '-'), -cents
	}
	return append(strconv.AppendUint(text, cents/100, 10), '.', '0'+byte(cents/10%10), '0'+byte(cents%10))
}

// MarshalText writes the amount as [Amount.String] does.
func (a Amount) MarshalText() ([]byte, error) { return a.appendTo(make([]byte, 0, 16)), nil }

// UnmarshalText reads an amount as [Parse] does, but also beyond [Max]: a sum that was written must be readable.
func (a *Amount) UnmarshalText(text []byte) (err error) {
	*a, err = parse(string(text), math.MaxInt64)
	return err
}

// parseDecimal reads an unsigned decimal as a count of units of 10^-places.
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
	return text != "" && strings.Trim(text, "0123456789") == ""
}
