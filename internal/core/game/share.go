package game

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// Share is a part of a stake. It is written as a percentage: "0.4%".
type Share struct{ millionths int64 }

// ShareOf returns the share of that many millionths.
func ShareOf(millionths int64) Share { return Share{millionths} }

var percentage = regexp.MustCompile(`^\d{1,2}(\.\d{1,4})? ?%$`)

// UnmarshalText reads a percentage below 100, with up to four decimals.
func (s *Share) UnmarshalText(text []byte) error {
	percent, isNumber := new(big.Rat), percentage.Match(text)
	if isNumber {
		_, isNumber = percent.SetString(strings.TrimRight(string(text), " %"))
	}
	if !isNumber {
		return fmt.Errorf(`%.24q is not a share: write a percentage below 100 with up to four decimals, such as "0.4%%" or "75%%"`, text)
	}
	s.millionths = percent.Mul(percent, big.NewRat(10_000, 1)).Num().Int64()
	return nil
}

// String returns the percentage with as few decimals as it needs.
func (s Share) String() string {
	percent := big.NewRat(s.millionths, 10_000).FloatString(4)
	return strings.TrimSuffix(strings.TrimRight(percent, "0"), ".") + "%"
}

// MarshalText returns the same text as [Share.String].
func (s Share) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Millionths returns the share of a stake of one million.
func (s Share) Millionths() int64 { return s.millionths }

// Rat returns the share as a fraction.
func (s Share) Rat() *big.Rat { return big.NewRat(s.millionths, 1_000_000) }
