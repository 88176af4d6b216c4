package store

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"time"

	sqlitedriver "modernc.org/sqlite"

	"github.com/sabot-games/sabot/internal/core/game"
)

// TakingsKey is what takings are summed by. Day is a date in UTC, such as 2026-12-31.
type TakingsKey struct{ Day, Table, Bet string }

// Takings is the sums that reports are made from.
type Takings map[TakingsKey]game.Taking

// Add notes what a step at a table decided.
func (t Takings) Add(table string, at time.Time, decided map[string]game.Taking) {
	for bet, taking := range decided {
		key := TakingsKey{at.UTC().Format(time.DateOnly), table, bet}
		t[key] = t[key].Plus(taking)
	}
}

// DropEmpty removes the lines whose sums are all zero, such as a debt that was paid off on the same day.
func (t Takings) DropEmpty() {
	maps.DeleteFunc(t, func(_ TakingsKey, taking game.Taking) bool { return taking == game.Taking{} })
}

func (tx *Tx) saveTakings(takings Takings) error {
	rows := NewBulkRows(len(takings), "day TEXT, table_id TEXT, bet TEXT, bets BIGINT, stakes TEXT, payouts TEXT, "+
		"decided_stakes TEXT, decided_payouts TEXT, voided TEXT, expected TEXT")
	for key, t := range takings {
		rows.Add(key.Day, key.Table, key.Bet, t.Bets, t.Stakes.Digits(), t.Payouts.Digits(),
			t.DecidedStakes.Digits(), t.DecidedPayouts.Digits(), t.Voided.Digits(), t.Expected.Digits())
	}
	return tx.Insert("takings", rows, `
		ON CONFLICT (day, table_id, bet) DO UPDATE SET
			bets = takings.bets + excluded.bets,
			stakes = add_totals(takings.stakes, excluded.stakes),
			payouts = add_totals(takings.payouts, excluded.payouts),
			decided_stakes = add_totals(takings.decided_stakes, excluded.decided_stakes),
			decided_payouts = add_totals(takings.decided_payouts, excluded.decided_payouts),
			voided = add_totals(takings.voided, excluded.voided),
			expected = add_totals(takings.expected, excluded.expected)`)
}

// PostgreSQL gets its add_totals from a migration. SQLite's arithmetic ends at 64 bits, so the function is written in Go.
func init() {
	sqlitedriver.MustRegisterDeterministicScalarFunction("add_totals", 2, addTotals)
}

func addTotals(_ *sqlitedriver.FunctionContext, args []driver.Value) (driver.Value, error) {
	var a, b game.Total
	err := errors.Join(totalColumn{&a}.Scan(args[0]), totalColumn{&b}.Scan(args[1]))
	return a.Plus(b).Digits(), err
}

// totalColumn scans a total, which is stored as decimal digits.
type totalColumn struct{ into *game.Total }

func (c totalColumn) Scan(value any) (err error) {
	digits, ok := value.(string)
	if !ok {
		return fmt.Errorf("a total is stored as %T", value)
	}
	*c.into, err = game.ParseTotal(digits)
	return err
}

// The days that [Tx.Takings] takes for all time.
const (
	FirstDay = "0000-01-01"
	LastDay  = "9999-12-31"
)

// Takings returns the lines from one day to another, both included, that are not empty.
func (tx *Tx) Takings(from, to string) (Takings, error) {
	const query = `
		SELECT day, table_id, bet, bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected
		FROM takings WHERE day BETWEEN ? AND ?`
	takings := Takings{}
	var key TakingsKey
	var t game.Taking
	columns := []any{
		&key.Day, &key.Table, &key.Bet, &t.Bets, totalColumn{&t.Stakes}, totalColumn{&t.Payouts},
		totalColumn{&t.DecidedStakes}, totalColumn{&t.DecidedPayouts}, totalColumn{&t.Voided}, totalColumn{&t.Expected},
	}
	err := tx.Each(query, []any{from, to}, columns, func() error {
		takings[key] = t
		return nil
	})
	takings.DropEmpty()
	return takings, err
}
