package office

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/iso4217"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/money"
)

// formatsIn returns the functions that the templates can call. The roster serves only for the base currency, which never changes.
func formatsIn(zone *time.Location, roster *operators.Roster) template.FuncMap {
	return template.FuncMap{
		"amount":      func(amount fmt.Stringer) string { return moneyText(amount, ledger.Currency{}, roster) },
		"money":       func(amount fmt.Stringer, currency ledger.Currency) string { return moneyText(amount, currency, roster) },
		"figure":      figureText,
		"count":       odds.Grouped,
		"percent":     percentText,
		"time":        func(t time.Time) string { return timeAs(t.In(zone), time.DateTime) },
		"clock":       func(t time.Time) string { return timeAs(t.In(zone), "15:04:05.000") },
		"instant":     func(t time.Time) string { return timeAs(t.In(zone), time.DateTime+".000") },
		"pool":        func(name string) string { return strings.ReplaceAll(name, ":", ", ") },
		"indented":    indented,
		"negated":     func(amount money.Amount) money.Amount { return -amount },
		"net":         history.Net,
		"operatorsIn": operatorsIn,
		"period":      periodText,
		"titleOf":     func(kind risk.Kind) string { return alertTitles[kind] },
		// The API's documents have a player's number as a plain integer, which has no method Tag.
		"tagOf": func(player int64) string { return ledger.PlayerID(player).Tag() },
	}
}

// periodText writes a length of time in its largest whole unit, such as "30 days" or "1 minute".
func periodText(d time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		if d == unit.length {
			return "1 " + unit.name
		} else if d%unit.length == 0 {
			return fmt.Sprintf("%d %ss", d/unit.length, unit.name)
		}
	}
	return d.String()
}

// percentText writes a share such as -0.0124 as "−1.24%".
func percentText(share float64) string {
	return strings.Replace(odds.Figure(share).Percent(2), "-", "−", 1)
}

// moneyText writes an amount with the code of its currency, unless that is the base, which every page's heading names.
func moneyText(amount fmt.Stringer, currency ledger.Currency, roster *operators.Roster) string {
	switch {
	case !currency.IsBase():
		return figureText(amount, currency.String()) + "\u00a0" + currency.String()
	case roster.Denomination(currency).IsWhole:
		return figureText(amount, roster.Base)
	}
	return amountText(amount)
}

// figureText writes a whole amount without decimals if the currency with that code has none.
func figureText(amount fmt.Stringer, code string) string {
	if decimals, _ := iso4217.Decimals(code); decimals == 0 {
		return strings.TrimSuffix(amountText(amount), ".00")
	}
	return amountText(amount)
}

// amountText writes an amount, or a total of amounts, for people to read: "−1,234.50".
func amountText(amount fmt.Stringer) string {
	unsigned, isNegative := strings.CutPrefix(amount.String(), "-")
	whole, cents, _ := strings.Cut(unsigned, ".")
	if isNegative {
		return "−" + withThousands(whole) + "." + cents
	}
	return withThousands(whole) + "." + cents
}

// withThousands puts commas between the thousands of a whole number, which may be too large for an int64.
func withThousands(digits string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// indented writes JSON with one field on each line.
func indented(text json.RawMessage) (string, error) {
	var out bytes.Buffer
	err := json.Indent(&out, text, "", "  ")
	return out.String(), err
}

func timeAs(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(layout)
}
