package store

import (
	"iter"
	"strings"
)

// given is the input of a set-based statement, which reads it as the table "given".
type given struct {
	columns []column
	// values has one row after another.
	values []any
}

type column struct{ name, kind string }

// rowsWith returns no rows yet, with room for so many.
// columns is written as in a table's definition: "name TEXT, balance BIGINT, hash BYTEA".
func rowsWith(room int, columns string) *given {
	rows := &given{}
	for definition := range strings.SplitSeq(columns, ",") {
		name, kind, _ := strings.Cut(strings.TrimSpace(definition), " ")
		rows.columns = append(rows.columns, column{name, kind})
	}
	rows.values = make([]any, 0, room*len(rows.columns))
	return rows
}

func (rows *given) add(values ...any) { rows.values = append(rows.values, values...) }

func (rows *given) names() string {
	names := make([]string, len(rows.columns))
	for i, c := range rows.columns {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

// statementsFor yields the statements that do what one says to all of the rows, with their arguments.
func (tx *Tx) statementsFor(rows *given, statement string) iter.Seq2[string, []any] {
	return func(yield func(string, []any) bool) {
		if len(rows.values) == 0 {
			return
		}
		heading := "WITH given (" + rows.names() + ") AS ("
		for table, args := range tx.store.engine.tablesOf(*rows) {
			if !yield(heading+table+") "+statement, args) {
				return
			}
		}
	}
}

func (tx *Tx) execWith(rows *given, statement string) error {
	for query, args := range tx.statementsFor(rows, statement) {
		if err := tx.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// insert adds the rows to a table that has their columns. ending is empty, or clauses such as ON CONFLICT.
func (tx *Tx) insert(table string, rows *given, ending string) error {
	// Without a WHERE, SQLite would take the ON of ON CONFLICT for that of a join.
	return tx.execWith(rows, "INSERT INTO "+table+" ("+rows.names()+") SELECT * FROM given WHERE true "+ending)
}

// eachWith is [Tx.each] for a query on rows. It starts from them with a CROSS JOIN, which keeps SQLite to that order.
func (tx *Tx) eachWith(rows *given, query string, columns []any, visit func() error) error {
	for query, args := range tx.statementsFor(rows, query) {
		if err := tx.each(query, args, columns, visit); err != nil {
			return err
		}
	}
	return nil
}
