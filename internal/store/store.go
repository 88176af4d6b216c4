// Package store keeps everything durable, in one SQLite file or in PostgreSQL. All reading and writing happens in a [Tx].
//
// The package has what all features share: the two engines, migrations, bulk rows, the journal, and what a table reads and
// writes when it commits. A feature keeps its own queries beside its rules, and runs them with [Tx.Exec], [Tx.One] and [List].
//
// Each statement is written once, in SQL that both engines accept. What has to differ is behind the interface engine.
package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/base/sealed"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

var (
	// ErrNotFound is returned by a look-up that finds nothing.
	ErrNotFound = errors.New("not found")
	// ErrNoDatabase is wrapped by the error of opening a database [ToVisit] that does not exist yet.
	ErrNoDatabase = errors.New("there is no database")
	// ErrOutcomeUnknown is wrapped by the error of a commit that may or may not have become durable.
	ErrOutcomeUnknown = errors.New("the commit's outcome is unknown")
)

// Where names a database: the PostgreSQL database at URL or, if URL is empty, the SQLite file in Folder.
type Where struct {
	Folder, URL string
	// SeedKey is the secret under which journals and snapshots are encrypted. It is empty for none.
	SeedKey string
}

// Purpose is what a database is opened for.
type Purpose int

// The purposes. All but ToVisit create the database if it is missing. Only ToServe and ToJoin upgrade an older format.
const (
	// ToVisit is for a command such as an audit. It needs a database that exists, and works beside a running server.
	ToVisit Purpose = iota
	// ToPrepare is for a command such as adding staff. It works beside a server, and before the first one has started.
	ToPrepare
	// ToServe is for a lone server. It keeps every other server out.
	ToServe
	// ToJoin is for a node of a cluster. It lets other nodes in, and no lone server.
	ToJoin
)

// Store is an open database.
type Store struct {
	engine engine
	// shared is true of PostgreSQL, where many transactions write at once and so must take locks.
	shared bool
	// turn lets only one goroutine at a time wait in [Store.Write] for the database's lock. Each one that waits holds a
	// connection, which the tables need for their commits.
	turn chan struct{}
	// turnsBeside does the same for [Store.WriteBeside].
	turnsBeside chan struct{}
	health      health
	// calendar is nil until a server has planned it.
	calendar atomic.Pointer[turnover.Calendar]
	// seedKey is nil unless [Where.SeedKey] is set.
	seedKey *sealed.Key
}

type engine interface {
	begin(ctx context.Context, kind mode) (session, error)
	// bulkQueries splits the rows into parts. For each part it yields a query that returns its rows, and the query's arguments.
	bulkQueries(rows BulkRows) iter.Seq2[string, []any]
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
	// writing is for a short write. It ignores the cancellation of its caller's context, which must not cut a commit short.
	writing
	// batching is writing in as few round trips as possible.
	batching
	// filling is for copying a whole database, and has no time limit.
	filling
)

// session is an engine's transaction.
type session interface {
	exec(query string, args []any) error
	each(statement) error
	commit() error
	// end undoes what was not committed, and gives the connection back.
	end()
}

// Open opens a database.
func Open(ctx context.Context, where Where, purpose Purpose) (s *Store, err error) {
	s = &Store{shared: where.URL != "", turn: make(chan struct{}, 1), turnsBeside: make(chan struct{}, writesBeside)}
	if where.SeedKey != "" {
		s.seedKey = sealed.KeyOf(where.SeedKey)
	}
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
// Only one Write runs at a time, across all nodes. But tables commit beside it, through [Lease.Write]. So if work depends on a
// player's balance or guard, it must first lock that player's account with [Tx.Sheet].
func (s *Store) Write(ctx context.Context, work func(*Tx) error) error {
	return s.writeUnder(ctx, writerLock, work)
}

// WriteBeside is [Store.Write] for what a crowd does at the same time, such as a sign-up or a deposit. On PostgreSQL these transactions
// run beside each other, and never beside a Write. Work must therefore lock what it depends on, with [Tx.Sheet] or [Tx.Lock], and call
// [Tx.TakeTurnToNumber] before it adds a player or a payment.
func (s *Store) WriteBeside(ctx context.Context, work func(*Tx) error) error {
	if !s.shared {
		return s.Write(ctx, work)
	}
	select {
	case s.turnsBeside <- struct{}{}:
		defer func() { <-s.turnsBeside }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.write(ctx, batching, func(tx *Tx) error {
		if err := tx.lockShared(writerLock); err != nil {
			return err
		}
		return work(tx)
	})
}

func (s *Store) writeUnder(ctx context.Context, lock string, work func(*Tx) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.write(ctx, writing, func(tx *Tx) error {
		if err := tx.Lock(lock); err != nil {
			return err
		}
		return work(tx)
	})
}

func (s *Store) write(ctx context.Context, kind mode, work func(*Tx) error) (err error) {
	defer func() { s.health.noteWrite(err) }()
	session, err := s.engine.begin(ctx, kind)
	if err != nil {
		return err
	}
	defer session.end()
	tx := &Tx{store: s, session: session, writes: true}
	if err := work(tx); err != nil {
		return err
	}
	if err := tx.flush(); err != nil {
		return err
	}
	if err := session.commit(); err != nil {
		return fmt.Errorf("%w: %w", ErrOutcomeUnknown, err)
	}
	return nil
}

// Read runs work in a read-only transaction, which sees the database as it was at one moment. Writers go on meanwhile.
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

// GetUnisolated is [Get] for work whose statements need not see the same moment. On PostgreSQL that saves the two round trips of
// a transaction.
func GetUnisolated[Value any](ctx context.Context, s *Store, work func(*Tx) (Value, error)) (Value, error) {
	return valueOf(ctx, s, browsing, work)
}

// Get is [Store.Read] for work that returns a value.
func Get[Value any](ctx context.Context, s *Store, work func(*Tx) (Value, error)) (Value, error) {
	return valueOf(ctx, s, reading, work)
}

func valueOf[Value any](ctx context.Context, s *Store, kind mode, work func(*Tx) (Value, error)) (value Value, err error) {
	err = s.read(ctx, kind, func(tx *Tx) error {
		value, err = work(tx)
		return err
	})
	return value, err
}
