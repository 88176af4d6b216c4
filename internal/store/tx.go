package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// pageRows is how many rows are held at once of a list that has no end.
const pageRows = 1000

// Tx is one transaction. It must not outlive the function that it is given to.
type Tx struct {
	store   *Store
	session session
	writes  bool
}

func (tx *Tx) exec(query string, args ...any) error { return tx.session.exec(query, args) }

// each calls visit after every row has been scanned into columns. visit cannot use the transaction: PostgreSQL is busy with the rows.
func (tx *Tx) each(query string, args, columns []any, visit func() error) error {
	rows, err := tx.session.query(query, args)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// one scans a query's only row into columns, or returns [ErrNotFound].
func (tx *Tx) one(query string, args []any, columns ...any) error {
	found := ErrNotFound
	err := tx.each(query, args, columns, func() error {
		found = nil
		return nil
	})
	return cmp.Or(err, found)
}

// list returns a query's rows. columns gives the fields of a row that its columns go into.
func list[Row any](tx *Tx, query string, args []any, columns func(*Row) []any) ([]Row, error) {
	var row, blank Row
	rows := []Row{}
	err := tx.each(query, args, columns(&row), func() error {
		rows, row = append(rows, row), blank
		return nil
	})
	return rows, err
}

// holding returns the pattern for LIKE that finds a text in the lower() of a column.
func holding(text string) string {
	return "%" + strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`, "\x00", "\uFFFD").Replace(lower(text)) + "%"
}

// lower is that of SQL, which changes only the letters of ASCII.
func lower(text string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, text)
}

func ignoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Now returns the time as it will be when it has been stored and read again.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()).UTC() }

// orNull returns a time as it is stored.
func orNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UnixMilli()
}

// timeColumn scans milliseconds since 1970, and null as the zero time.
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

// jsonColumn scans JSON text.
type jsonColumn struct{ into any }

func (c jsonColumn) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", value)
	}
	return json.Unmarshal([]byte(text), c.into)
}
