package money

import (
	"fmt"
	"math/big"
	"math/bits"
	"strings"
)

// Odds is what a bet wins for each unit staked, as an exact ratio that does not include the stake. Its text form is
// "0.95:1". Odds are kept in lowest terms, so they can be compared with ==.
//
// The zero value wins nothing. It prints as "0:1", which [ParseOdds] rejects.
type Odds struct{ wins, staked int64 }

const (
	longestOdds = 10_000
	oddsPlaces  = 4
	oddsUnit    = 10_000 // 10^oddsPlaces
)

// NewOdds returns the odds wins:staked. It panics unless both are between 1 and 10,000.
func NewOdds(wins, staked int64) Odds {
	if min(wins, staked) < 1 || max(wins, staked) > longestOdds {
		panic(fmt.Sprintf("money: odds %d:%d are out of range", wins, staked))
	}
	return lowestTerms(wins, staked)
}

// ParseOdds reads odds such as "0.95:1" or "7:6". A single number, such as "8", means 8:1.
// The first number can have up to four decimals, and the second must be whole. Both must be above 0 and at most 10,000.
func ParseOdds(text string) (Odds, error) {
	left, right, hasColon := strings.Cut(text, ":")
	if !hasColon {
		right = "1"
	}
	wins, winsErr := parseDecimal(left, oddsPlaces, longestOdds*oddsUnit)
	staked, stakedErr := parseDecimal(right, 0, longestOdds)
	if winsErr != nil || stakedErr != nil || wins == 0 || staked == 0 {
		return Odds{}, fmt.Errorf("%.24q are not odds: write them like 8:1 or 0.95:1, up to %d:1", text, longestOdds)
	}
	return lowestTerms(wins, staked*oddsUnit), nil
}

func lowestTerms(wins, staked int64) Odds {
	// Euclid's algorithm leaves the greatest common divisor in divisor.
	divisor, rest := wins, staked
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return Odds{wins / divisor, staked / divisor}
}

// Winnings returns what stake wins, without the stake itself and rounded down to the cent.
// It panics if stake is negative or above [Max].
func (o Odds) Winnings(stake Amount) Amount {
	if stake < 0 || stake > Max {
		panic(fmt.Sprintf("money: a stake of %s is out of range", stake))
	}
	if o.wins == 0 {
		return 0
	}
	// The product can need more than 64 bits, although the quotient cannot.
	high, low := bits.Mul64(uint64(stake), uint64(o.wins))
	cents, _ := bits.Div64(high, low, uint64(o.staked))
	return Amount(cents)
}

// Half returns the odds that win half as much, such as 0.5:1 for 1:1. The half of odds such as 0.9999:7001 is beyond what
// [ParseOdds] reads.
func (o Odds) Half() Odds {
	if o.wins == 0 {
		return o
	}
	return lowestTerms(o.wins, 2*o.staked)
}

// Rat returns the winnings per unit staked.
func (o Odds) Rat() *big.Rat { return big.NewRat(o.wins, max(o.staked, 1)) }

// Float returns [Odds.Rat] in floating point, for statistics. Use [Odds.Winnings] to compute money.
func (o Odds) Float() float64 { return float64(o.wins) / float64(max(o.staked, 1)) }

// String returns the odds in a form that [ParseOdds] reads back exactly. It prefers "x:1" if x needs at most four
// decimals, so 3:2 is "1.5:1", while 7:6 stays "7:6".
func (o Odds) String() string {
	if o.wins == 0 {
		return "0:1"
	}
	if oddsUnit%o.staked != 0 && max(o.wins, o.staked) <= longestOdds {
		return fmt.Sprintf("%d:%d", o.wins, o.staked)
	}
	// Divide both sides by as much as four decimals on the left can express. What remains is the right side, usually 1.
	right := lowestTerms(o.wins*oddsUnit, o.staked).staked
	left := big.NewRat(o.wins*right, o.staked).FloatString(oddsPlaces)
	return fmt.Sprintf("%s:%d", strings.TrimSuffix(strings.TrimRight(left, "0"), "."), right)
}

// MarshalText returns the same text as [Odds.String].
func (o Odds) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads odds as [ParseOdds] does.
func (o *Odds) UnmarshalText(text []byte) (err error) {
	*o, err = ParseOdds(string(text))
	return err
}
