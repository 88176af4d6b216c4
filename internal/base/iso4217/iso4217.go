// Package iso4217 knows how many decimals a currency has.
//
// The figures are those of ISO 4217. Unicode's, which x/text and browsers have, follow everyday use instead. For example, they give
// the Iraqi dinar no decimals, where ISO gives it three.
package iso4217

import (
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

// otherDecimals lists the currencies that do not have two decimals.
var otherDecimals = map[int]string{
	0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
	3: "BHD IQD JOD KWD LYD OMR TND",
	4: "CLF UYW",
}

// newer lists the codes that were given out after the table of x/text was made.
var newer = []string{"MRU", "SLE", "STN", "UYW", "VED", "VES", "XCG", "ZWG"}

// Decimals returns the number of decimals of the currency with a code in capitals, such as "JPY". It reports false for any other text.
func Decimals(code string) (decimals int, isCurrency bool) {
	unit, err := currency.ParseISO(code)
	if (err != nil || unit.String() != code) && !slices.Contains(newer, code) {
		return 0, false
	}
	for decimals, codes := range otherDecimals {
		if slices.Contains(strings.Fields(codes), code) {
			return decimals, true
		}
	}
	return 2, true
}
