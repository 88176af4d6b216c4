package store

import (
	"context"
	"math"
)

// The names of the locks that PostgreSQL needs besides those on rows. SQLite's one writer needs none.
const (
	serversClaim = "server"
	writersTurn  = "writer"
	// numbering is shared by all who are writing results.
	numbering = "results"
	// batchTurn is followed by a table's id.
	batchTurn = "table "
)

// lockKey is the number of the lock that the first argument names. Installations can share a database in schemas of their own.
const lockKey = `hashtextextended(current_schema() || ' ' || ?1, 0)`

func lockWith(function string) string { return `SELECT ` + function + `(` + lockKey + `)` }

// lock waits for a lock, and holds it until the transaction ends.
func (tx *Tx) lock(name string) error {
	if !tx.store.shared {
		return nil
	}
	return tx.Exec(lockWith("pg_advisory_xact_lock"), name)
}

// resultIDs returns unused numbers for results, in rising order.
func (tx *Tx) resultIDs(count int) (ids []int64, err error) {
	if tx.store.shared {
		if err := tx.Exec(lockWith("pg_advisory_xact_lock_shared"), numbering); err != nil {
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

// LastSettled returns a cursor of [Tx.PlayedAfter] up to which no line is still to come. On PostgreSQL, tables commit in
// another order than they number their results, so it waits for those who are doing that. Read only after it has returned.
func (s *Store) LastSettled(ctx context.Context) (cursor int64, err error) {
	if !s.shared {
		return math.MaxInt64, nil
	}
	err = s.writeUnder(ctx, numbering, func(tx *Tx) error {
		return tx.One(`SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM results_id_seq`, nil, &cursor)
	})
	return cursor, err
}
