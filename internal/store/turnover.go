package store

import (
	"database/sql/driver"
	"errors"
	"fmt"

	sqlitedriver "modernc.org/sqlite"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

func (tx *Tx) saveTurnover(daily turnover.Daily) error {
	rows := NewBulkRows(len(daily), "day TEXT, table_id TEXT, bet TEXT, bets BIGINT, stakes TEXT, payouts TEXT, "+
		"decided_stakes TEXT, decided_payouts TEXT, voided TEXT, expected TEXT")
	for key, t := range daily {
		rows.Add(key.Day, key.Table, key.Bet, t.Bets, t.Stakes.Digits(), t.Payouts.Digits(),
			t.DecidedStakes.Digits(), t.DecidedPayouts.Digits(), t.Voided.Digits(), t.Expected.Digits())
	}
	return tx.Insert("turnover", rows, `
		ON CONFLICT (day, table_id, bet) DO UPDATE SET
			bets = turnover.bets + excluded.bets,
			stakes = add_totals(turnover.stakes, excluded.stakes),
			payouts = add_totals(turnover.payouts, excluded.payouts),
			decided_stakes = add_totals(turnover.decided_stakes, excluded.decided_stakes),
			decided_payouts = add_totals(turnover.decided_payouts, excluded.decided_payouts),
			voided = add_totals(turnover.voided, excluded.voided),
			expected = add_totals(turnover.expected, excluded.expected)`)
}

// PostgreSQL gets its add_totals from a migration. SQLite's arithmetic ends at 64 bits, so the function is written in Go.
func init() {
	sqlitedriver.MustRegisterDeterministicScalarFunction("add_totals", 2, addTotals)
}

func addTotals(_ *sqlitedriver.FunctionContext, args []driver.Value) (driver.Value, error) {
	var a, b turnover.Total
	err := errors.Join(totalColumn{&a}.Scan(args[0]), totalColumn{&b}.Scan(args[1]))
	return a.Plus(b).Digits(), err
}

// totalColumn scans a total, which is stored as decimal digits.
type totalColumn struct{ into *turnover.Total }

func (c totalColumn) Scan(value any) (err error) {
	digits, ok := value.(string)
	if !ok {
		return fmt.Errorf("a total is stored as %T", value)
	}
	*c.into, err = turnover.ParseTotal(digits)
	return err
}

// The days that [Tx.Turnover] takes for all time.
const (
	FirstDay = "0000-01-01"
	LastDay  = "9999-12-31"
)

// Turnover returns the lines from one day to another, both included, that are not empty.
func (tx *Tx) Turnover(from, to string) (turnover.Daily, error) {
	const query = `
		SELECT day, table_id, bet, bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected
		FROM turnover WHERE day BETWEEN ? AND ?`
	daily := turnover.Daily{}
	var key turnover.Key
	var t turnover.Sums
	columns := []any{
		&key.Day, &key.Table, &key.Bet, &t.Bets, totalColumn{&t.Stakes}, totalColumn{&t.Payouts},
		totalColumn{&t.DecidedStakes}, totalColumn{&t.DecidedPayouts}, totalColumn{&t.Voided}, totalColumn{&t.Expected},
	}
	err := tx.Each(query, []any{from, to}, columns, func() error {
		daily[key] = t
		return nil
	})
	daily.DropEmpty()
	return daily, err
}
