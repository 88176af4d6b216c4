package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	// poolSize is the most connections for reading, and again for writing. With the control pool, a process has at most 25.
	poolSize        = 10
	controlPoolSize = 5
	// writesBeside is how many of the writers' connections [Store.WriteBeside] can take from the tables.
	writesBeside = 4
	// claimLimit is how long a server waits for [serverLock]. One that was killed holds it until PostgreSQL notices that it has gone.
	claimLimit = 3 * time.Second
)

type postgres struct {
	// name tells this process's connections from those of the other nodes.
	name             string
	writers, readers *sql.DB
	// control is the pool for leases and health probes, which must not wait behind the tables' commits.
	control *sql.DB
	// claim is the connection that holds [serverLock], if this process is a server.
	claim *sql.Conn
}

func openPostgres(ctx context.Context, url string, purpose Purpose) (*postgres, error) {
	settings, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	p := &postgres{name: strings.ToLower(rand.Text()[:10])}
	settings.RuntimeParams["application_name"] = applicationOf(p.name)
	p.writers = pool{size: poolSize, session: writersSession, writable: true}.open(settings)
	p.control = pool{size: controlPoolSize, session: writersSession, writable: true}.open(settings)
	// An audit or a backup can read a standby. A server must read what it has just written.
	p.readers = pool{size: poolSize, writable: purpose != ToVisit}.open(settings)
	if err := p.prepare(ctx, purpose); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the database %q at %s: %w", settings.Database, settings.Host, err), p.close())
	}
	return p, nil
}

func applicationOf(node string) string { return "sabot " + node }

func (p *postgres) prepare(ctx context.Context, purpose Purpose) error {
	var encoding string
	var installed bool
	const query = `SELECT current_setting('server_encoding'), to_regclass('installation') IS NOT NULL`
	switch err := p.readers.QueryRowContext(ctx, query).Scan(&encoding, &installed); {
	case errors.Is(err, pgconn.ErrReadOnlyConnection):
		return errors.New("it is read-only, as a standby is: name the primary, or name all servers with commas between them")
	case err != nil:
		return err
	case encoding != "UTF8":
		return fmt.Errorf("its encoding is %s, and must be UTF8", encoding)
	case !installed && purpose == ToVisit:
		return errors.New("no Sabot has used it yet")
	}
	return p.claimAndMigrate(ctx, purpose)
}

// claimAndMigrate takes the server's claim and migrates, all under a migration lock. Leaving the locking to goose would not do,
// because goose reads its version table, and may create it, before it locks. The claim comes after the lock: an upgrade is refused
// while another server has a claim, so nodes that start together would otherwise keep each other from migrating.
func (p *postgres) claimAndMigrate(ctx context.Context, purpose Purpose) error {
	const everySecond, forAnHour = 1, 3600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(everySecond, forAnHour))
	if err != nil {
		return err
	}
	turn, err := p.readers.Conn(ctx)
	if err != nil {
		return err
	}
	defer turn.Close()
	if err := locker.SessionLock(ctx, turn); err != nil {
		return err
	}
	if purpose == ToServe || purpose == ToJoin {
		err = p.takeClaim(ctx, purpose)
	}
	if err == nil {
		err = migrate(ctx, p.readers, goose.DialectPostgres, "postgres", purpose)
	}
	return errors.Join(err, locker.SessionUnlock(ctx, turn))
}

// takeClaim takes [serverLock], which keeps out the servers that cannot run beside this one. The lock ends with its connection,
// and so with a restart of the database. From then on, only the leases' fences protect the tables.
func (p *postgres) takeClaim(ctx context.Context, purpose Purpose) (err error) {
	if p.claim, err = p.control.Conn(ctx); err != nil {
		return err
	}
	waiting, stop := context.WithTimeout(ctx, claimLimit)
	defer stop()
	function := "pg_advisory_lock"
	if purpose == ToJoin {
		function = "pg_advisory_lock_shared"
	}
	_, err = p.claim.ExecContext(waiting, numbered(lockWith(function)), serverLock)
	if err != nil && errors.Is(waiting.Err(), context.DeadlineExceeded) {
		return errors.New("another server is already using it, and to run several, all of them need --nats")
	}
	return err
}

// bulkQueries sends all rows at once, as an array for each column.
func (p *postgres) bulkQueries(rows BulkRows) iter.Seq2[string, []any] {
	width := len(rows.columns)
	arrays := make([]string, width)
	args := make([]any, width)
	for i, c := range rows.columns {
		arrays[i] = "CAST(? AS " + c.kind + "[])"
		args[i] = array{values: rows.values[i:], step: width}
	}
	return func(yield func(string, []any) bool) {
		yield("SELECT * FROM unnest("+strings.Join(arrays, ", ")+")", args)
	}
}

func (p *postgres) close() error {
	if p.claim != nil {
		_ = p.claim.Close() // It may have ended with the database, or be closed already.
	}
	return errors.Join(p.writers.Close(), p.readers.Close(), p.control.Close())
}
