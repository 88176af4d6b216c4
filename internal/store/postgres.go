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
	// poolSize is the most connections for reading, and again for writing. With the keeper's, a process has 25.
	poolSize       = 10
	keeperPoolSize = 5
	// claimLimit is how long a server waits for the connection of one that was killed to be noticed as dead.
	claimLimit = 3 * time.Second
)

type postgres struct {
	// name tells this process's connections from those of the other nodes.
	name             string
	writers, readers *sql.DB
	// keeper is for leases, whose renewal must not wait behind tables. It also holds the claim.
	keeper *sql.DB
	claim  *sql.Conn
}

func openPostgres(ctx context.Context, url string, purpose Purpose) (*postgres, error) {
	settings, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	p := &postgres{name: strings.ToLower(rand.Text()[:10])}
	settings.RuntimeParams["application_name"] = applicationOf(p.name)
	p.writers = pool{size: poolSize, session: writersSession, writable: true}.open(settings)
	p.keeper = pool{size: keeperPoolSize, session: writersSession, writable: true}.open(settings)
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

// claimAndMigrate takes a lock of its own first: goose's would not cover its look at the version table, which it may have to
// make. Nodes that start together wait for that lock without a claim, so that they do not keep each other from migrating.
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

// takeClaim keeps out the servers that cannot run beside this one. The claim ends with its connection, and so with a restart
// of the database: from then on only the fence protects the tables.
func (p *postgres) takeClaim(ctx context.Context, purpose Purpose) (err error) {
	if p.claim, err = p.keeper.Conn(ctx); err != nil {
		return err
	}
	waiting, stop := context.WithTimeout(ctx, claimLimit)
	defer stop()
	function := map[Purpose]string{ToServe: "pg_advisory_lock", ToJoin: "pg_advisory_lock_shared"}[purpose]
	_, err = p.claim.ExecContext(waiting, numbered(lockWith(function)), serversClaim)
	if err != nil && errors.Is(waiting.Err(), context.DeadlineExceeded) {
		return errors.New("another server is already using it, and to run several, all of them need --nats")
	}
	return err
}

// tablesOf sends all rows at once, as an array for each column.
func (p *postgres) tablesOf(rows BulkRows) iter.Seq2[string, []any] {
	width := len(rows.columns)
	arrays, args := make([]string, width), make([]any, width)
	for i, c := range rows.columns {
		arrays[i], args[i] = "CAST(? AS "+c.kind+"[])", array{values: rows.values[i:], step: width}
	}
	return func(yield func(string, []any) bool) {
		yield("SELECT * FROM unnest("+strings.Join(arrays, ", ")+")", args)
	}
}

func (p *postgres) close() error {
	if p.claim != nil {
		_ = p.claim.Close() // It may have ended with the database, or be closed already.
	}
	return errors.Join(p.writers.Close(), p.readers.Close(), p.keeper.Close())
}
