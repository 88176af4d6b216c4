package store

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	sqlitedriver "modernc.org/sqlite"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

// saveTurnover adds daily to the stored sums.
func (tx *Tx) saveTurnover(daily turnover.Daily) error {
	rows := NewBulkRows(len(daily), "day TEXT, table_id TEXT, bet TEXT, currency TEXT, bets BIGINT, stakes TEXT, payouts TEXT, "+
		"decided_stakes TEXT, decided_payouts TEXT, voided TEXT, expected TEXT, foreign_ggr TEXT")
	for key, t := range daily {
		rows.Add(key.Day, key.Table, key.Bet, key.Currency.String(), t.Bets, t.Stakes.Digits(), t.Payouts.Digits(),
			t.DecidedStakes.Digits(), t.DecidedPayouts.Digits(), t.Voided.Digits(), t.Expected.Digits(), t.ForeignGGR.Digits())
	}
	return tx.Insert("turnover", rows, `
		ON CONFLICT (day, table_id, bet, currency) DO UPDATE SET
			bets = turnover.bets + excluded.bets,
			stakes = add_totals(turnover.stakes, excluded.stakes),
			payouts = add_totals(turnover.payouts, excluded.payouts),
			decided_stakes = add_totals(turnover.decided_stakes, excluded.decided_stakes),
			decided_payouts = add_totals(turnover.decided_payouts, excluded.decided_payouts),
			voided = add_totals(turnover.voided, excluded.voided),
			expected = add_totals(turnover.expected, excluded.expected),
			foreign_ggr = add_totals(turnover.foreign_ggr, excluded.foreign_ggr)`)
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

// TotalColumn returns a scanner for a total, which is stored as decimal digits.
func TotalColumn(into *turnover.Total) sql.Scanner { return totalColumn{into} }

type totalColumn struct{ into *turnover.Total }

func (c totalColumn) Scan(value any) (err error) {
	digits, ok := value.(string)
	if !ok {
		return fmt.Errorf("a total is stored as %T", value)
	}
	*c.into, err = turnover.ParseTotal(digits)
	return err
}
