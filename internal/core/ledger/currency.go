package ledger

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
)

// Currency is what an account counts in. The zero value is the installation's base currency, whichever that is. The base
// currency must never be given by its code, because that would name a second set of accounts.
type Currency struct{ code [3]byte }

// ParseCurrency returns the currency with an ISO 4217 code, such as "JPY", or the base currency for the empty text.
// It checks the code's form, and not whether such a currency exists.
func ParseCurrency(code string) (Currency, error) {
	var currency Currency
	if code != "" && (len(code) != len(currency.code) || strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "") {
		return currency, fmt.Errorf("%.24q is not a currency's code of three capital letters", code)
	}
	copy(currency.code[:], code)
	return currency, nil
}

// IsBase reports whether c is the installation's base currency.
func (c Currency) IsBase() bool { return c == Currency{} }

// String returns the currency's code, which is empty for the base currency.
func (c Currency) String() string {
	if c.IsBase() {
		return ""
	}
	return string(c.code[:])
}

// Compare orders currencies by their codes, with the base currency first.
func (c Currency) Compare(other Currency) int { return bytes.Compare(c.code[:], other.code[:]) }

// MarshalText writes the currency's code.
func (c Currency) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a code as [ParseCurrency] does.
func (c *Currency) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCurrency(string(text))
	return err
}

// CodeOr returns the currency's code, which is base for the base currency.
func (c Currency) CodeOr(base string) string { return cmp.Or(c.String(), base) }
