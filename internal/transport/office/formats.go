package office

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/money"
)

var formats = template.FuncMap{
	"amount": amountText,
	"less":   func(a, b money.Amount) money.Amount { return a - b },
	"pool": func(account ledger.Account) string {
		return strings.Join(strings.Split(account.String(), ":")[1:], ", ")
	},
	"count":   odds.Grouped,
	"percent": func(share float64) string { return strings.Replace(odds.Figure(share).Percent(2), "-", "−", 1) },
	"time":    func(t time.Time) string { return timeAs(t, time.DateTime) },
	"clock":   func(t time.Time) string { return timeAs(t, "15:04:05.000") },
}

// amountText writes an amount, or a total of amounts, for people to read: "−1,234.50".
func amountText(amount fmt.Stringer) string {
	unsigned, isNegative := strings.CutPrefix(amount.String(), "-")
	whole, cents, _ := strings.Cut(unsigned, ".")
	if isNegative {
		return "−" + grouped(whole) + "." + cents
	}
	return grouped(whole) + "." + cents
}

// grouped puts commas between the thousands of a whole number, which may be too large for an int64.
func grouped(digits string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func timeAs(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(layout)
}

const pageLength = 50

// cursor returns where a list starts, or 0 for its start.
func (v visit) cursor() int64 {
	cursor, _ := strconv.ParseInt(v.FormValue("cursor"), 10, 64)
	return max(cursor, 0)
}

// historyPage returns the page whose cursor is in the query under key, or the first.
func (v visit) historyPage(key string) history.Page {
	page := history.Page{Limit: pageLength}
	_ = page.Cursor.UnmarshalText([]byte(v.FormValue(key))) // Without a cursor, the list starts at its start.
	return page
}

// paged is a part of a list, and the address of the next part if there is one.
type paged[Row any] struct {
	Rows []Row
	Next string
}

// pageOf takes rows that were read with one to spare.
func pageOf[Row any](v visit, rows []Row, cursorOf func(Row) int64) paged[Row] {
	if len(rows) <= pageLength {
		return paged[Row]{Rows: rows}
	}
	return paged[Row]{rows[:pageLength], v.with("cursor", fmt.Sprint(cursorOf(rows[pageLength])))}
}

// with returns the visit's address with one value of its query changed.
func (v visit) with(key, value string) string {
	query := v.URL.Query()
	query.Set(key, value)
	return v.URL.Path + "?" + query.Encode()
}
