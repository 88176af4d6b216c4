package ledger

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Rate is how many units of a currency one unit of the base currency buys, such as 160.5 yen for a euro. It is an exact decimal.
// The zero value is the rate 1.
type Rate struct{ parts int64 }

const (
	rateDecimals = 10
	// rateUnit is the rate 1, in the parts that a [Rate] counts.
	rateUnit = 10_000_000_000
	// lowestRate is 0.001.
	lowestRate = rateUnit / 1000
)

var rateForm = regexp.MustCompile(`^\d{1,8}(\.\d{1,10})?$`)

// ParseRate reads a decimal from 0.001 to below 100,000,000, with up to ten decimals.
func ParseRate(text string) (Rate, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	if rateForm.MatchString(text) {
		parts, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", rateDecimals-len(fraction)), 10, 64)
		if err == nil && parts >= lowestRate {
			return Rate{parts}, nil
		}
	}
	return Rate{}, fmt.Errorf(`%.24q is not a rate: write a decimal such as "160.5", from 0.001 to 99999999, with up to 10 decimals`, text)
}

func (r Rate) inParts() int64 { return cmp.Or(r.parts, rateUnit) }

// Rat returns the rate as a fraction.
func (r Rate) Rat() *big.Rat { return big.NewRat(r.inParts(), rateUnit) }

// String writes the rate with as few decimals as it needs.
func (r Rate) String() string {
	return strings.TrimSuffix(strings.TrimRight(r.Rat().FloatString(rateDecimals), "0"), ".")
}

// MarshalText writes the same text as [Rate.String].
func (r Rate) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rate as [ParseRate] does.
func (r *Rate) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRate(string(text))
	return err
}
