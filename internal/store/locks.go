package store

import (
	"context"
	"math"
)

// The names of PostgreSQL's advisory locks. SQLite has only one writer at a time, and needs none.
const (
	// serverLock is held by a server for as long as it runs: exclusively by a lone one, and shared by the nodes of a cluster.
	serverLock = "server"
	// writerLock lets one [Store.Write] run at a time. Every [Store.WriteBeside] shares it.
	writerLock = "writer"
	// numberingLock is taken by [Tx.TakeTurnToNumber].
	numberingLock = "numbering"
	// resultsLock is shared by every table's transaction that is drawing ids for results or for the audit log.
	// [Store.LastFinalResult] and [Store.LastFinalLogLine] take it exclusively.
	resultsLock = "results"
	// tableLockPrefix and a table's id make the name of the lock that lets one of that table's batches run at a time.
	tableLockPrefix = "table "
)

// lockKey is the SQL for the number of the lock whose name is the statement's first argument. The schema is part of it, so that
// installations can share a database.
const lockKey = `hashtextextended(current_schema() || ' ' || ?1, 0)`

func lockWith(function string) string { return `SELECT ` + function + `(` + lockKey + `)` }

// Lock waits for the lock with a name, and holds it until the transaction ends. It serves where there is no row to lock yet. A feature
// starts its names with a word of its own, as in "payment 7".
func (tx *Tx) Lock(name string) error { return tx.lockBy("pg_advisory_xact_lock", name) }

func (tx *Tx) lockShared(name string) error { return tx.lockBy("pg_advisory_xact_lock_shared", name) }

func (tx *Tx) lockBy(function, name string) error {
	if !tx.store.shared {
		return nil
	}
	return tx.Exec(lockWith(function), name)
}

// TakeTurnToNumber makes players and payments commit in the order of their numbers, which feeds and checkpoints rely on. The turn lasts
// until the commit, so take it as late as possible, and after the lock on any existing player's account.
func (tx *Tx) TakeTurnToNumber() error { return tx.Lock(numberingLock) }

// announceNumbering must come before a table's transaction draws ids from a sequence.
func (tx *Tx) announceNumbering() error { return tx.lockShared(resultsLock) }

// resultIDs returns unused numbers for results, in rising order.
func (tx *Tx) resultIDs(count int) (ids []int64, err error) {
	if tx.store.shared {
		if err := tx.announceNumbering(); err != nil {
			return nil, err
		}
		const query = `SELECT nextval('results_id_seq') FROM generate_series(1, CAST(? AS BIGINT)) ORDER BY 1`
		return List(tx, query, []any{count}, func(id *int64) []any { return []any{id} })
	}
	var last int64
	err = tx.One(`SELECT coalesce(max(id), 0) FROM results`, nil, &last)
	for i := range int64(count) {
		ids = append(ids, last+1+i)
	}
	return ids, err
}

// LastFinalResult returns an id up to which every result is either committed or will never exist. A feed that stops at this id misses
// no result. On PostgreSQL, tables may commit in another order than they drew their ids, so LastFinalResult waits for the
// transactions that have drawn some. Begin the transaction that reads the feed only after it has returned.
func (s *Store) LastFinalResult(ctx context.Context) (id int64, err error) {
	if !s.shared {
		return math.MaxInt64, nil
	}
	err = s.writeUnder(ctx, resultsLock, func(tx *Tx) error {
		return tx.One(`SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM results_id_seq`, nil, &id)
	})
	return id, err
}

// LastFinalLogLine is [Store.LastFinalResult] for the audit log.
func (s *Store) LastFinalLogLine(ctx context.Context) (id int64, err error) {
	err = s.Write(ctx, func(tx *Tx) error {
		if err := tx.Lock(resultsLock); err != nil {
			return err
		}
		return tx.One(`SELECT coalesce(max(id), 0) FROM staff_log`, nil, &id)
	})
	return id, err
}
