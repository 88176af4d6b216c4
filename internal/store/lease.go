package store

import (
	"context"
	"errors"
	"time"
)

// LeaseTerm is how long a node owns a table without renewing its lease.
const LeaseTerm = 5 * time.Second

// ErrFenced is returned by a commit or a renewal under a lease that has passed to another server.
var ErrFenced = errors.New("another server has taken the table over")

// now is the SQL for the database's time in milliseconds. Leases go by that clock alone, so the nodes' clocks need not agree.
const now = `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)`

// Lease is the right to commit for one table. Its fence is a fencing token: a number that rises with each new lease on the
// table, so that the database can refuse the commits of an earlier owner.
type Lease struct {
	store *Store
	table string
	fence int64
}

// Write is [Store.Write] for a table's batch. On PostgreSQL it runs beside other tables' batches, and returns [ErrFenced] if the
// table has a newer lease.
func (l Lease) Write(ctx context.Context, work func(*Tx) error) error {
	if !l.store.shared {
		return l.store.write(ctx, writing, work)
	}
	return l.store.write(ctx, batching, func(tx *Tx) error {
		// The lock on the row holds a takeover back until this commit has ended, and lets a renewal pass. The other lock holds
		// this batch back until the one before has ended, which matters when the answer to that one's commit was lost.
		const query = `SELECT pg_advisory_xact_lock(` + lockKey + `) FROM leases WHERE table_id = ?2 AND fence = ?3 FOR KEY SHARE`
		fence := statement{query: query, args: []any{tableLockPrefix + l.table, l.table, l.fence}, ifNone: ErrFenced}
		if err := tx.soon(fence); err != nil {
			return err
		}
		return work(tx)
	})
}

// Fence returns the fencing token, which is 0 on SQLite.
func (l Lease) Fence() int64 { return l.fence }

// Read is [Store.Read] with a time limit, so that a table does not wait forever on a connection that has died.
func (l Lease) Read(ctx context.Context, work func(*Tx) error) error {
	ctx, stop := context.WithTimeout(ctx, writeLimit)
	defer stop()
	return l.store.Read(ctx, work)
}

// Node returns the name under which this process holds leases on PostgreSQL. It is random, and new at each start.
func (s *Store) Node() string { return s.engine.(*postgres).name }

// control returns a Tx on the control pool, for statements on leases. Each statement commits by itself, so a process that
// freezes between two of them holds no locks.
func (s *Store) control(ctx context.Context) *Tx {
	return &Tx{store: s, session: postgresSession{ctx: ctx, on: s.engine.(*postgres).control}}
}

// LeaseToLoneServer leases a table to a lone server. The lease expires at once, so the next server need not wait for it, but it stays valid
// until another is taken. LeaseToLoneServer waits for a cluster's lease to expire, because a node that was killed leaves its lease behind.
func (s *Store) LeaseToLoneServer(ctx context.Context, table string) (Lease, error) {
	if !s.shared {
		return Lease{store: s, table: table}, nil
	}
	for began := time.Now(); time.Since(began) < LeaseTerm+time.Second; time.Sleep(LeaseTerm / 20) {
		if lease, err := s.takeLease(ctx, table, 0); !errors.Is(err, ErrNotFound) {
			return lease, err
		}
		if err := s.shortenLeases(ctx); err != nil {
			return Lease{}, err
		}
	}
	return Lease{}, errors.New("a cluster is using the database: to join it, give --nats")
}

// shortenLeases cuts back to one term the leases that were given before the database's clock was set back. Otherwise the
// tables of a server that has stopped would wait for the clock to catch up.
func (s *Store) shortenLeases(ctx context.Context) error {
	const query = `UPDATE leases SET expires_at = ` + now + ` + ?1 WHERE expires_at > ` + now + ` + ?1`
	return s.control(ctx).Exec(query, LeaseTerm.Milliseconds())
}

// LeaseToNode leases a table to this node if its last lease has expired, and otherwise returns [ErrNotFound]. First it ends the last
// owner's open transactions. [idleLimit] does not end one that froze in the middle of a statement, so it would keep its locks forever.
func (s *Store) LeaseToNode(ctx context.Context, table string) (Lease, error) {
	const evict = `
		SELECT pg_terminate_backend(pid) FROM leases JOIN pg_stat_activity ON application_name = CAST(?2 AS TEXT) || node
		WHERE table_id = ?1 AND node <> ?3 AND expires_at <= ` + now + ` AND usename = current_user AND backend_xid IS NOT NULL`
	if err := s.control(ctx).Exec(evict, table, applicationOf(""), s.Node()); err != nil {
		return Lease{}, err
	}
	return s.takeLease(ctx, table, LeaseTerm)
}

func (s *Store) takeLease(ctx context.Context, table string, term time.Duration) (Lease, error) {
	const query = `
		INSERT INTO leases (table_id, node, fence, expires_at) VALUES (?, ?, 1, ` + now + ` + ?)
		ON CONFLICT (table_id) DO UPDATE SET node = excluded.node, fence = leases.fence + 1, expires_at = excluded.expires_at, wanted = 0
		WHERE leases.expires_at <= ` + now + ` RETURNING fence`
	lease := Lease{store: s, table: table}
	err := s.control(ctx).One(query, []any{table, s.Node(), term.Milliseconds()}, &lease.fence)
	return lease, err
}

// Renew makes the lease last another term, or returns [ErrFenced].
func (l Lease) Renew(ctx context.Context) error { return l.change(ctx, l.store.Node(), LeaseTerm) }

// Release lets another node have the table at once.
func (l Lease) Release(ctx context.Context) error { return l.change(ctx, "", 0) }

func (l Lease) change(ctx context.Context, node string, term time.Duration) error {
	const query = `UPDATE leases SET node = ?, expires_at = ` + now + ` + ?, wanted = 0 WHERE table_id = ? AND fence = ? RETURNING fence`
	err := l.store.control(ctx).One(query, []any{node, term.Milliseconds(), l.table, l.fence}, new(int64))
	if errors.Is(err, ErrNotFound) {
		return ErrFenced
	}
	return err
}

// MarkUnreachable marks a table's lease, to tell its owner that other nodes cannot reach it. The owner's next renewal clears the mark.
func (s *Store) MarkUnreachable(ctx context.Context, table string) error {
	return s.control(ctx).Exec(`UPDATE leases SET wanted = 1 WHERE table_id = ?`, table)
}

// Holder is the node that holds a table's lease, or that held it last.
type Holder struct {
	Node string
	// Left is how long the lease still lasts. It is zero or less once the table is free.
	Left time.Duration
	// Unreachable is true if [Store.MarkUnreachable] has been called since the last renewal.
	Unreachable bool
}

// Holders returns the holder of each table that has ever been leased, by the table's id.
func (s *Store) Holders(ctx context.Context) (map[string]Holder, error) {
	const query = `SELECT table_id, node, (expires_at - ` + now + `) * 1000000, wanted FROM leases`
	holders := map[string]Holder{}
	var table string
	var h Holder
	var anyTooLong bool
	err := s.control(ctx).Each(query, nil, []any{&table, &h.Node, &h.Left, &h.Unreachable}, func() error {
		holders[table] = h
		anyTooLong = anyTooLong || h.Left > LeaseTerm
		return nil
	})
	if err == nil && anyTooLong {
		err = s.shortenLeases(ctx)
	}
	return holders, err
}
