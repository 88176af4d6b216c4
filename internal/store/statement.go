package store

import "database/sql"

// statement is some SQL with its arguments, and what to do with the rows of its answer.
type statement struct {
	query string
	args  []any
	// Each row is scanned into columns, if there are any, and then visit is called, if it is not nil.
	columns []any
	visit   func() error
	// ifNone is the error for an answer without a row. It can be nil.
	ifNone error
}

// answer is what package sql and PostgreSQL's driver have in common.
type answer interface {
	Next() bool
	Scan(columns ...any) error
	Err() error
}

func (s statement) receive(rows answer) error {
	ifNone := s.ifNone
	for rows.Next() {
		ifNone = nil
		if len(s.columns) > 0 {
			if err := rows.Scan(s.columns...); err != nil {
				return err
			}
		}
		if s.visit != nil {
			if err := s.visit(); err != nil {
				return err
			}
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return ifNone
}

// receiveFrom takes the results of a query of package sql.
func (s statement) receiveFrom(rows *sql.Rows, err error) error {
	if err != nil {
		return err
	}
	defer rows.Close()
	return s.receive(rows)
}

// holder is a [session] that can hold statements back, to send several at once.
type holder interface {
	hold(statement) error
	flush() error
}

// soon runs a statement now, or before the next one whose answer is needed.
func (tx *Tx) soon(s statement) error {
	if session, canHold := tx.session.(holder); canHold {
		return session.hold(s)
	}
	return tx.session.each(s)
}

// flush runs the statements that were held back.
func (tx *Tx) flush() error {
	if session, canHold := tx.session.(holder); canHold {
		return session.flush()
	}
	return nil
}

// Together lets the queries that ask makes through [Tx.EachWith] share one round trip. Their rows may arrive only after ask has
// returned, so ask must not look at them. It suits the methods that return a map or a sheet, such as [Tx.Players].
func (tx *Tx) Together(ask func() error) error {
	tx.isGathering = true
	err := ask()
	tx.isGathering = false
	if err != nil {
		return err
	}
	return tx.flush()
}

// plainSession is a [session] that goes through package sql, and so can give the types of its columns. Only a [pipeline] is not one.
type plainSession interface {
	query(query string, args []any) (*sql.Rows, error)
}
