package store

import (
	"database/sql"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// pageRows is how many rows are read into memory at once from a list of unbounded length, such as a journal.
const pageRows = 1000

// Tx is one transaction. It must not outlive the function that it is given to.
type Tx struct {
	store   *Store
	session session
	writes  bool
	// isGathering is true during [Tx.Together].
	isGathering bool
}

// Exec runs a statement. Its arguments are written "?" or "?1" on both engines. Under [Lease.Write] and [Store.WriteBeside] it may be
// sent later, and a later call then returns its error.
func (tx *Tx) Exec(query string, args ...any) error { return tx.session.exec(query, args) }

// Each scans one row after another into columns, and calls visit after each. The function visit must not use the transaction,
// because the connection is still receiving rows.
func (tx *Tx) Each(query string, args, columns []any, visit func() error) error {
	return tx.session.each(statement{query: query, args: args, columns: columns, visit: visit})
}

// One scans a query's only row into columns, or returns [ErrNotFound].
func (tx *Tx) One(query string, args []any, columns ...any) error {
	return tx.session.each(statement{query: query, args: args, columns: columns, ifNone: ErrNotFound})
}

// List returns a query's rows. The function columns returns pointers to the fields that the query's columns go into.
func List[Row any](tx *Tx, query string, args []any, columns func(*Row) []any) ([]Row, error) {
	var row, blank Row
	rows := []Row{}
	err := tx.Each(query, args, columns(&row), func() error {
		rows = append(rows, row)
		row = blank
		return nil
	})
	return rows, err
}

// Containing returns the LIKE pattern that finds a text anywhere in lower(column).
func Containing(text string) string {
	return "%" + strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`, "\x00", "\uFFFD").Replace(Lower(text)) + "%"
}

// Lower does what SQL's lower() does: it changes only ASCII letters.
func Lower(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, text)
}

// IgnoreNotFound returns nil for [ErrNotFound], and any other error as it is.
func IgnoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Now returns the time in UTC and in whole milliseconds, so that it is still equal after it has been stored and read again.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()).UTC() }

// OrNull returns a time as it is stored: milliseconds since 1970, or null for the zero time.
func OrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// TimeColumn returns a scanner for a time that [OrNull] has stored.
func TimeColumn(into *time.Time) sql.Scanner { return timeColumn{into} }

type timeColumn struct{ into *time.Time }

func (c timeColumn) Scan(value any) error {
	if value == nil {
		*c.into = time.Time{}
		return nil
	}
	millis, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*c.into = time.UnixMilli(millis).UTC()
	return nil
}

// TextColumn returns a scanner for a value that is stored as its text, such as a currency or a rate.
func TextColumn(into encoding.TextUnmarshaler) sql.Scanner { return textColumn{into} }

type textColumn struct{ into encoding.TextUnmarshaler }

func (c textColumn) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("text is stored as %T", value)
	}
	return c.into.UnmarshalText([]byte(text))
}

// JSONColumn returns a scanner that decodes a column of JSON text.
func JSONColumn(into any) sql.Scanner { return jsonColumn{into} }

type jsonColumn struct{ into any }

func (c jsonColumn) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", value)
	}
	return json.Unmarshal([]byte(text), c.into)
}
