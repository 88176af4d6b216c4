package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

var (
	// ErrNotFound is the answer to a look-up that finds nothing.
	ErrNotFound = errors.New("not found")
	// ErrOutcomeUnknown is wrapped by the error of a commit that may or may not have become durable.
	ErrOutcomeUnknown = errors.New("the commit's outcome is unknown")
)

// Tx is one transaction. It sees the database at one moment, and must not outlive the function that it is given to.
type Tx struct {
	ctx        context.Context
	tx         *sql.Tx
	statements map[string]*sql.Stmt
}

// Write runs work as the only writer, and returns once what it wrote is durable. If work fails, nothing is written.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	// A caller that gives up must not cut a commit short.
	return transact(context.WithoutCancel(ctx), s.writer, work, func(tx *sql.Tx) error {
		if err := tx.Commit(); err != nil {
			return fmt.Errorf("%w: %w", ErrOutcomeUnknown, err)
		}
		return nil
	})
}

// Read runs work beside any writer.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return transact(ctx, s.reader, work, func(*sql.Tx) error { return nil })
}

// Get is [Store.Read] for work that returns a value.
func Get[Value any](ctx context.Context, s *Store, work func(*Tx) (Value, error)) (value Value, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		value, err = work(tx)
		return err
	})
	return value, err
}

func transact(ctx context.Context, db *sql.DB, work func(*Tx) error, finish func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // After a commit there is nothing to roll back, and otherwise there is an error already.
	if err := work(&Tx{ctx: ctx, tx: tx, statements: map[string]*sql.Stmt{}}); err != nil {
		return err
	}
	return finish(tx)
}

// prepared compiles a query once for the transaction, which closes it.
func (tx *Tx) prepared(query string) (statement *sql.Stmt, err error) {
	if statement = tx.statements[query]; statement == nil {
		if statement, err = tx.tx.PrepareContext(tx.ctx, query); err == nil {
			tx.statements[query] = statement
		}
	}
	return statement, err
}

func (tx *Tx) exec(query string, args ...any) error {
	statement, err := tx.prepared(query)
	if err == nil {
		_, err = statement.ExecContext(tx.ctx, args...)
	}
	return err
}

// each calls visit after every row has been scanned into columns.
func (tx *Tx) each(query string, args, columns []any, visit func() error) error {
	statement, err := tx.prepared(query)
	if err != nil {
		return err
	}
	rows, err := statement.QueryContext(tx.ctx, args...)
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

func ignoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Now returns the time as it will be when it has been stored and read again.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()).UTC() }

// timeColumn scans milliseconds since 1970.
type timeColumn struct{ into *time.Time }

func (c timeColumn) Scan(value any) error {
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
