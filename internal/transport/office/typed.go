package office

import (
	"regexp"
	"strconv"
	"strings"
)

// These functions turn what people commonly type into the form that a setting has. They leave any other text as it is, to be refused.

var (
	// A comma before exactly three digits may separate thousands, so it is not taken for a decimal point.
	decimalComma   = regexp.MustCompile(`^(\d+),(\d{1,2}|\d{4,})$`)
	groupedNumber  = regexp.MustCompile(`^\d{1,3}([,. ]\d{3})+$`)
	hexColour      = regexp.MustCompile(`^#?([[:xdigit:]]{6})$`)
	shortHexColour = regexp.MustCompile(`^#?([[:xdigit:]])([[:xdigit:]])([[:xdigit:]])$`)
)

// typedDecimal turns "4,97" into "4.97", and "17 500" into "17500".
func typedDecimal(text string) string {
	return decimalComma.ReplaceAllString(strings.Join(strings.Fields(text), ""), "$1.$2")
}

// typedWholeNumber turns "20,000" into "20000".
func typedWholeNumber(text string) string {
	if text = strings.TrimSpace(text); !groupedNumber.MatchString(text) {
		return text
	}
	return strings.NewReplacer(",", "", ".", "", " ", "").Replace(text)
}

// typedPercentage turns "12,5 %" and "12.5" into "12.5%".
func typedPercentage(text string) string {
	if text == "" {
		return ""
	}
	return typedDecimal(strings.TrimSuffix(text, "%")) + "%"
}

// typedColour turns "FFB7C5" and "#fc0" into a number sign with six digits.
func typedColour(text string) string {
	return hexColour.ReplaceAllString(shortHexColour.ReplaceAllString(text, "$1$1$2$2$3$3"), "#$1")
}

// typedOrigins drops the slash that an address has when it is copied from a browser.
func typedOrigins(origins []string) []string {
	for i, origin := range origins {
		origins[i] = strings.TrimSuffix(origin, "/")
	}
	return origins
}

// numberIn reads a whole number, such as the id in a path. Text that is no number gives 0, which no row has as its id.
func numberIn(text string) int64 {
	number, _ := strconv.ParseInt(text, 10, 64)
	return number
}
