package statements

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/store"
)

// lastAdded returns the id of the last result that the stored lines include.
func lastAdded(tx *store.Tx) (id int64, err error) {
	err = tx.One(`SELECT coalesce(max(last_result), 0) FROM statement_progress`, nil, &id)
	return id, err
}

// save adds the lines to the stored ones, which then include the results up to an id.
func (l lines) save(tx *store.Tx, lastResult int64) error {
	rows := store.NewBulkRows(len(l), "operator_id TEXT, month TEXT, currency TEXT, "+strings.Join(sumColumns, " TEXT, ")+" TEXT")
	for key, sums := range l {
		values := []any{key.operator, key.month, key.currency.String()}
		for _, total := range sums.totals() {
			values = append(values, total.Digits())
		}
		rows.Add(values...)
	}
	var additions []string
	for _, column := range sumColumns {
		additions = append(additions, fmt.Sprintf("%[1]s = add_totals(statement_lines.%[1]s, excluded.%[1]s)", column))
	}
	const progress = `INSERT INTO statement_progress VALUES (1, ?) ON CONFLICT (only_row) DO UPDATE SET last_result = excluded.last_result`
	return errors.Join(
		tx.Insert("statement_lines", rows, `ON CONFLICT (operator_id, month, currency) DO UPDATE SET `+strings.Join(additions, ", ")),
		tx.Exec(progress, lastResult),
	)
}

// readLines returns the stored lines that a condition in SQL selects.
func readLines(tx *store.Tx, condition string, args ...any) (lines, error) {
	read := lines{}
	var key lineKey
	var sums Sums
	columns := []any{&key.operator, &key.month, store.TextColumn(&key.currency)}
	for _, total := range sums.totals() {
		columns = append(columns, store.TotalColumn(total))
	}
	query := `SELECT operator_id, month, currency, ` + strings.Join(sumColumns, ", ") + ` FROM statement_lines WHERE ` + condition
	err := tx.Each(query, args, columns, func() error {
		read[key] = sums
		return nil
	})
	return read, err
}

// Stored is the sums of all statements at one moment, for the audit.
type Stored struct {
	lines      lines
	lastResult int64
}

// ReadStored returns the sums as they are now.
func ReadStored(tx *store.Tx) (stored Stored, err error) {
	if stored.lastResult, err = lastAdded(tx); err != nil {
		return stored, err
	}
	stored.lines, err = readLines(tx, "true")
	return stored, err
}

// Differing adds the results up again, and returns the operators whose statements together differ from that in any currency.
// It does not compare single months, because those depend on when each was frozen and on the time zone at that time.
func (s Stored) Differing(tx *store.Tx) (operators []string, _ error) {
	due, stored := lines{}, lines{}
	for after := int64(0); after < s.lastResult; {
		reached, err := due.addResults(tx, after, s.lastResult, func(result) string { return "" })
		if err != nil {
			return nil, err
		}
		if reached == after {
			break
		}
		after = reached
	}
	for key, sums := range s.lines {
		stored.add(lineKey{operator: key.operator, currency: key.currency}, sums)
	}
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(due)), maps.Keys(stored)) {
		if due[key] != stored[key] {
			operators = append(operators, key.operator)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(operators))), nil
}
