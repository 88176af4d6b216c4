package store

import (
	"iter"
	"strings"
)

// BulkRows is the input of a statement that works on many rows at once. The statement reads them as the table bulk_rows:
//
//	UPDATE players SET latest_result = result FROM bulk_rows WHERE id = player
//
// PostgreSQL receives the rows as arrays, and SQLite as lists of values.
type BulkRows struct {
	columns []column
	// values has the first row's values, then the second row's, and so on.
	values []any
}

type column struct{ name, kind string }

// NewBulkRows returns an empty set of rows with room for as many as capacity says.
// The columns are written as in a table's definition: "name TEXT, balance BIGINT, hash BYTEA".
func NewBulkRows(capacity int, columns string) *BulkRows {
	rows := &BulkRows{columns: make([]column, 0, strings.Count(columns, ",")+1)}
	for definition := range strings.SplitSeq(columns, ",") {
		name, kind, _ := strings.Cut(strings.TrimSpace(definition), " ")
		rows.columns = append(rows.columns, column{name, kind})
	}
	rows.values = make([]any, 0, capacity*len(rows.columns))
	return rows
}

// Add appends a row, with one value for each column.
func (rows *BulkRows) Add(values ...any) { rows.values = append(rows.values, values...) }

func (rows *BulkRows) names() string {
	names := make([]string, len(rows.columns))
	for i, c := range rows.columns {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

// statementsFor yields the SQL and the arguments that run a statement on all the rows. On SQLite that can take several statements.
func (tx *Tx) statementsFor(rows *BulkRows, text string) iter.Seq2[string, []any] {
	return func(yield func(string, []any) bool) {
		if len(rows.values) == 0 {
			return
		}
		heading := "WITH bulk_rows (" + rows.names() + ") AS ("
		for table, args := range tx.store.engine.bulkQueries(*rows) {
			if !yield(heading+table+") "+text, args) {
				return
			}
		}
	}
}

// ExecWith runs a statement that reads bulk_rows. It does nothing if there are no rows.
func (tx *Tx) ExecWith(rows *BulkRows, text string) error {
	for query, args := range tx.statementsFor(rows, text) {
		if err := tx.Exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// Insert adds the rows to a table that has their columns. The ending is empty, or has clauses such as ON CONFLICT.
func (tx *Tx) Insert(table string, rows *BulkRows, ending string) error {
	// Without a WHERE, SQLite would take the ON of ON CONFLICT for that of a join.
	return tx.ExecWith(rows, "INSERT INTO "+table+" ("+rows.names()+") SELECT * FROM bulk_rows WHERE true "+ending)
}

// EachWith is [Tx.Each] for a query that reads bulk_rows. Start the query "FROM bulk_rows CROSS JOIN", which makes SQLite go
// through the given rows and look each one up, instead of scanning the other table.
func (tx *Tx) EachWith(rows *BulkRows, query string, columns []any, visit func() error) error {
	run := tx.session.each
	if tx.isGathering {
		run = tx.soon
	}
	for query, args := range tx.statementsFor(rows, query) {
		if err := run(statement{query: query, args: args, columns: columns, visit: visit}); err != nil {
			return err
		}
	}
	return nil
}
