// Package store keeps everything durable, in one SQLite file or in PostgreSQL. All reading and writing happens in a [Tx].
//
// Each statement is written once, in the SQL that both speak. Where they must differ, an engine knows how.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
)

var (
	// ErrNotFound is the answer to a look-up that finds nothing.
	ErrNotFound = errors.New("not found")
	// ErrOutcomeUnknown is wrapped by the error of a commit that may or may not have become durable.
	ErrOutcomeUnknown = errors.New("the commit's outcome is unknown")
)

// Where is a PostgreSQL database's URL or, without one, a data folder.
type Where struct{ Folder, URL string }

// Purpose is what a database is opened for.
type Purpose int

// The purposes. All but the first make and migrate the database as needed.
const (
	// ToVisit needs a database that is there already, and works beside a server.
	ToVisit Purpose = iota
	// ToPrepare works beside a server or without one.
	ToPrepare
	// ToServe keeps every other server out.
	ToServe
	// ToJoin is for a node of a cluster. It lets other nodes in, and no lone server.
	ToJoin
)

// Store is an open database.
type Store struct {
	engine engine
	// shared is true of PostgreSQL, where many transactions write at once and so must take locks.
	shared bool
	// turn lets one writer at a time wait for a lock on the whole database. More would only take the tables' connections.
	turn   chan struct{}
	health health
}

type engine interface {
	begin(ctx context.Context, kind mode) (session, error)
	// tablesOf yields, for one part of the rows after another, a query that returns them and its arguments.
	tablesOf(rows BulkRows) iter.Seq2[string, []any]
	// probe finds out whether a write would succeed.
	probe(ctx context.Context) error
	close() error
}

// mode is what a transaction is for.
type mode int

const (
	// reading sees the database at one moment.
	reading mode = iota
	// browsing reads without a transaction, so each statement sees the database as it is then.
	browsing
	// writing is brief. It goes on when its caller gives up, who must not cut a commit short.
	writing
	// filling writes for as long as it takes.
	filling
)

// session is an engine's transaction.
type session interface {
	exec(query string, args []any) error
	query(query string, args []any) (*sql.Rows, error)
	commit() error
	// end undoes what was not committed, and gives the connection back.
	end()
}

// Open opens a database.
func Open(ctx context.Context, where Where, purpose Purpose) (s *Store, err error) {
	s = &Store{shared: where.URL != "", turn: make(chan struct{}, 1)}
	switch {
	case s.shared:
		s.engine, err = openPostgres(ctx, where.URL, purpose)
	case purpose == ToJoin:
		err = errors.New("several nodes need PostgreSQL")
	default:
		s.engine, err = openSQLite(ctx, where.Folder, purpose)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Close closes the database and lets another server have it.
func (s *Store) Close() error { return s.engine.close() }

// Write runs work, and returns once what it wrote is durable. If work fails, nothing is written.
//
// One Write runs at a time, on all nodes together. Only a [Lease] writes beside it, so work must lock the account of a
// player whose balance or guard it goes by: see [Tx.Sheet].
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	return s.writeUnder(ctx, writersTurn, work)
}

func (s *Store) writeUnder(ctx context.Context, lock string, work func(*Tx) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.write(ctx, func(tx *Tx) error {
		if err := tx.lock(lock); err != nil {
			return err
		}
		return work(tx)
	})
}

func (s *Store) write(ctx context.Context, work func(*Tx) error) (err error) {
	defer func() { s.health.noteWrite(err) }()
	session, err := s.engine.begin(ctx, writing)
	if err != nil {
		return err
	}
	defer session.end()
	if err := work(&Tx{store: s, session: session, writes: true}); err != nil {
		return err
	}
	if err := session.commit(); err != nil {
		return fmt.Errorf("%w: %w", ErrOutcomeUnknown, err)
	}
	return nil
}

// Read runs work beside any writer. It sees the database at one moment.
func (s *Store) Read(ctx context.Context, work func(*Tx) error) error {
	return s.read(ctx, reading, work)
}

// Browse is [Store.Read] for long work on rows that never change, such as the journal's. Each statement sees the database
// anew. Holding on to one moment would make SQLite's write-ahead log grow all the while, and hold up PostgreSQL's vacuum.
func (s *Store) Browse(ctx context.Context, work func(*Tx) error) error {
	return s.read(ctx, browsing, work)
}

func (s *Store) read(ctx context.Context, kind mode, work func(*Tx) error) error {
	session, err := s.engine.begin(ctx, kind)
	if err != nil {
		return err
	}
	defer session.end()
	return work(&Tx{store: s, session: session})
}

// Get is [Store.Read] for work that returns a value.
func Get[Value any](ctx context.Context, s *Store, work func(*Tx) (Value, error)) (value Value, err error) {
	err = s.Read(ctx, func(tx *Tx) error {
		value, err = work(tx)
		return err
	})
	return value, err
}
