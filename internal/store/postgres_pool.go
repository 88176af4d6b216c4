package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// idleLimit is how long a writer may be idle in a transaction. PostgreSQL then ends the transaction, which frees the rows that a
// frozen process has locked. It must be below [LeaseTerm].
const idleLimit = 3 * time.Second

// startUpParameters are sent when a connection is made. PgBouncer refuses most others there, so they are set afterwards.
var startUpParameters = []string{"application_name", "options"}

// everySession has the settings of all connections. With these keepalives, the database notices in about 20 seconds that a
// client's machine has gone.
var everySession = map[string]string{"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "3", "tcp_keepalives_count": "3", "jit": "off"}

// writersSession makes the planner use the indexes. A writer only looks rows up by key, and a plan that was made while a
// table was small would otherwise go on scanning it.
var writersSession = map[string]string{
	"enable_seqscan": "off", "enable_hashjoin": "off", "enable_mergejoin": "off", "enable_bitmapscan": "off",
	"plan_cache_mode": "force_generic_plan", "default_transaction_isolation": "read committed",
	"idle_in_transaction_session_timeout": strconv.FormatInt(idleLimit.Milliseconds(), 10),
}

// pool describes the connections for one kind of work.
type pool struct {
	size int
	// session has settings besides [everySession] and those in the URL.
	session map[string]string
	// writable makes the pool connect only to the primary server, also after a switchover.
	writable bool
}

func (p pool) open(settings *pgx.ConnConfig) *sql.DB {
	settings = settings.Copy()
	session := maps.Clone(settings.RuntimeParams)
	maps.DeleteFunc(session, func(name, _ string) bool { return slices.Contains(startUpParameters, name) })
	maps.DeleteFunc(settings.RuntimeParams, func(name, _ string) bool { return !slices.Contains(startUpParameters, name) })
	maps.Copy(session, everySession)
	maps.Copy(session, p.session)
	options := []stdlib.OptionOpenDB{
		stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error { return prepareSession(ctx, conn, session) }),
	}
	if p.writable {
		settings.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
		options = append(options, stdlib.OptionResetSession(dropIfReadOnly))
	}
	db := stdlib.OpenDB(*settings, options...)
	db.SetMaxOpenConns(p.size)
	db.SetMaxIdleConns(p.size)
	db.SetConnMaxIdleTime(time.Minute)
	return db
}

// prepareSession applies a session's settings, and turns synchronous_commit on if it is off. Any other value stays: each waits at
// least for the disk, and the database's administrator may have chosen it for a standby.
func prepareSession(ctx context.Context, conn *pgx.Conn, session map[string]string) error {
	var batch pgx.Batch
	for name, value := range session {
		batch.Queue(`SELECT set_config($1, $2, false)`, name, value)
	}
	batch.Queue(`SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	if err := conn.SendBatch(ctx, &batch).Close(); err != nil {
		_ = conn.Close(ctx)
		return fmt.Errorf("the session cannot be set up: %w", err)
	}
	return nil
}

// dropIfReadOnly ends a connection to a server that has been made read-only, so that the next one goes to the new primary.
// PostgreSQL reports the change by itself, so this check sends no query.
func dropIfReadOnly(_ context.Context, conn *pgx.Conn) error {
	if conn.PgConn().ParameterStatus("default_transaction_read_only") == "on" {
		return driver.ErrBadConn
	}
	return nil
}
