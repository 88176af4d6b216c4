package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	// poolSize is the most connections for reading, and again for writing.
	poolSize = 10
	// idleLimit ends the transaction of a process that has frozen, and so frees its rows. It must be below a lease's term.
	idleLimit    = 3 * time.Second
	connectLimit = 5 * time.Second
	// claimLimit is how long a server waits for the connection of one that was killed to be noticed as dead.
	claimLimit = 3 * time.Second
)

// everySession has the database notice a client whose machine has gone in about 20 seconds.
var everySession = map[string]string{"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "3", "tcp_keepalives_count": "3", "jit": "off"}

// writersSession keeps the planner to the indexes. A writer only looks rows up by key, and a plan that was made while a
// table was small would otherwise go on scanning it.
var writersSession = map[string]string{
	"enable_seqscan": "off", "enable_hashjoin": "off", "enable_mergejoin": "off", "enable_bitmapscan": "off",
	"plan_cache_mode": "force_generic_plan", "default_transaction_isolation": "read committed",
	"idle_in_transaction_session_timeout": strconv.FormatInt(idleLimit.Milliseconds(), 10),
}

type postgres struct {
	// name tells this process's connections from those of the other nodes.
	name             string
	writers, readers *sql.DB
	// keeper is for leases, whose renewal must not wait behind tables. It also holds the claim.
	keeper *sql.DB
	claim  *sql.Conn
}

func openPostgres(ctx context.Context, url string, purpose Purpose) (*postgres, error) {
	settings, err := pgx.ParseConfig(url)
	if err != nil {
		// The library's message quotes the URL, and cannot always tell its password.
		return nil, errors.New("the database's URL cannot be read: it has the form postgres://user:password@host:5432/name")
	}
	p := &postgres{name: strings.ToLower(rand.Text()[:10])}
	settings.RuntimeParams["application_name"] = applicationOf(p.name)
	if settings.ConnectTimeout == 0 {
		settings.ConnectTimeout = connectLimit
	}
	p.writers, p.keeper, p.readers = poolOf(settings, writersSession), poolOf(settings, writersSession), poolOf(settings, nil)
	if err := p.prepare(ctx, purpose); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the database %q at %s: %w", settings.Database, settings.Host, err), p.close())
	}
	return p, nil
}

func applicationOf(node string) string { return "sabot " + node }

func poolOf(settings *pgx.ConnConfig, session map[string]string) *sql.DB {
	settings = settings.Copy()
	maps.Copy(settings.RuntimeParams, everySession)
	maps.Copy(settings.RuntimeParams, session)
	pool := stdlib.OpenDB(*settings, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// Any other value waits at least for the disk, and may be the operator's choice for a standby.
		_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
		return err
	}))
	pool.SetMaxOpenConns(poolSize)
	pool.SetMaxIdleConns(poolSize)
	pool.SetConnMaxIdleTime(time.Minute)
	return pool
}

func (p *postgres) prepare(ctx context.Context, purpose Purpose) error {
	var encoding string
	var installed bool
	const query = `SELECT current_setting('server_encoding'), to_regclass('installation') IS NOT NULL`
	switch err := p.readers.QueryRowContext(ctx, query).Scan(&encoding, &installed); {
	case err != nil:
		return err
	case encoding != "UTF8":
		return fmt.Errorf("its encoding is %s, and must be UTF8", encoding)
	case !installed && purpose == ToVisit:
		return errors.New("no Sabot has used it yet")
	}
	if purpose == ToServe || purpose == ToJoin {
		if err := p.takeClaim(ctx, purpose); err != nil {
			return err
		}
	}
	return p.migrate(ctx, purpose)
}

// migrate takes a lock of its own first: goose's would not cover its look at the version table, which it may have to make.
func (p *postgres) migrate(ctx context.Context, purpose Purpose) error {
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
	return errors.Join(migrate(ctx, p.readers, goose.DialectPostgres, "postgres", purpose), locker.SessionUnlock(ctx, turn))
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
func (p *postgres) tablesOf(rows given) iter.Seq2[string, []any] {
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
