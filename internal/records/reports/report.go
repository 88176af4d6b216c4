// Package reports works out the figures of the back office: turnover, GGR and RTP by day, table and bet, their check against
// the ledger, and each player's net result. docs/reference/reports.md defines the figures.
package reports

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

// Report is the turnover of a period, at one table or at all.
type Report struct {
	Period Period
	// Table is empty for all tables.
	Table string
	// Rows has the period's turnover at that table, ordered by day, table and bet.
	Rows []Row

	// Tables names every table that has ever had turnover, in order, whatever the period.
	Tables []string
	// Reconciliations cover all days and tables too. There is one for each currency, and that of the base currency comes first.
	Reconciliations []Reconciliation
}

// Read returns the report of a period. With an empty table it covers all tables.
func Read(tx *store.Tx, period Period, table string) (Report, error) {
	daily, err := Turnover(tx)
	if err != nil {
		return Report{}, err
	}
	holdings, err := ReadHoldings(tx)
	if err != nil {
		return Report{}, err
	}
	return newReport(daily, holdings, period, table), nil
}

func newReport(daily turnover.Daily, holdings map[ledger.Currency]Holdings, period Period, table string) Report {
	report := Report{Period: period, Table: table, Reconciliations: Reconcile(daily, holdings)}
	tables := map[string]bool{}
	for _, row := range rowsOf(daily) {
		tables[row.Table] = true
		if period.contains(row.Day) && (table == "" || row.Table == table) {
			report.Rows = append(report.Rows, row)
		}
	}
	report.Tables = slices.Sorted(maps.Keys(tables))
	return report
}

// Total returns the sum of all rows.
func (r Report) Total() Line { return totalOf(r.Rows) }

// ByDay returns a line for each day that has turnover, in order.
func (r Report) ByDay() []Line { return sumBy(r.Rows, func(row Row) string { return row.Day }) }

// ByTable returns a line for each table that has turnover, in the order of their ids.
func (r Report) ByTable() []Line { return sumBy(r.Rows, func(row Row) string { return row.Table }) }

// ByBet returns a line for each bet that has turnover, in the order of their names.
func (r Report) ByBet() []Line { return sumBy(r.Rows, func(row Row) string { return row.Bet }) }

// ByCurrency returns a line for each currency that was staked, with its figures in the base currency. The base has the name that is given.
func (r Report) ByCurrency(base string) []Line {
	return sumBy(r.Rows, func(row Row) string { return row.Currency.CodeOr(base) })
}

// Turnover returns the stored turnover of all days, without the lines whose sums are all zero.
func Turnover(tx *store.Tx) (turnover.Daily, error) {
	const query = `
		SELECT day, table_id, bet, bets, stakes, payouts, decided_stakes, decided_payouts, voided, expected, currency, foreign_ggr
		FROM turnover`
	daily := turnover.Daily{}
	var key turnover.Key
	var sums turnover.Sums
	columns := []any{
		&key.Day, &key.Table, &key.Bet, &sums.Bets, store.TotalColumn(&sums.Stakes), store.TotalColumn(&sums.Payouts),
		store.TotalColumn(&sums.DecidedStakes), store.TotalColumn(&sums.DecidedPayouts),
		store.TotalColumn(&sums.Voided), store.TotalColumn(&sums.Expected),
		store.TextColumn(&key.Currency), store.TotalColumn(&sums.ForeignGGR),
	}
	err := tx.Each(query, nil, columns, func() error {
		daily[key] = sums
		return nil
	})
	daily.DropEmpty()
	return daily, err
}
