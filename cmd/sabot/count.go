package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const largestCount = 10_000_000_000_000

// count is a number of rounds or other things, written as 1000000, 1,000,000, 1_000_000 or 1e6.
type count int64

var writtenCount = regexp.MustCompile(`^(\d{1,20}|\d{1,3}([,_]\d{3}){1,6}|\d{1,20}(\.\d{1,20})?[eE]\d{1,2})$`)

func (c *count) UnmarshalText(text []byte) error {
	if writtenCount.Match(text) {
		n, err := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "").Replace(string(text)), 64)
		if err == nil && n >= 1 && n <= largestCount && n == math.Trunc(n) {
			*c = count(n)
			return nil
		}
	}
	return fmt.Errorf("%.24q must be a whole number from 1 to 1e13, such as 1000000 or 1e6", text)
}
