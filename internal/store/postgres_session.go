package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// writeLimit ends a write to a database that has stopped answering.
const writeLimit = 30 * time.Second

type postgresSession struct {
	ctx  context.Context
	stop context.CancelFunc
	tx   *sql.Tx
	// on is the transaction or, for a statement on its own, the pool.
	on interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

func (p *postgres) begin(ctx context.Context, kind mode) (session, error) {
	switch kind {
	case writing:
		ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), writeLimit)
		return beginOn(ctx, stop, p.writers, nil)
	case batching:
		return p.beginPipeline(ctx)
	case browsing:
		return postgresSession{ctx: ctx, on: p.readers}, nil
	case filling:
		// A copy is idle while it reads its source. It uses the readers' pool, to which [idleLimit] does not apply.
		return beginOn(ctx, func() {}, p.readers, nil)
	}
	return beginOn(ctx, func() {}, p.readers, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}

func beginOn(ctx context.Context, stop context.CancelFunc, pool *sql.DB, options *sql.TxOptions) (session, error) {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		stop()
		return nil, err
	}
	return postgresSession{ctx, stop, tx, tx}, nil
}

func (s postgresSession) exec(query string, args []any) error {
	_, err := s.on.ExecContext(s.ctx, numbered(query), allForPostgres(args)...)
	return err
}

func (s postgresSession) each(asked statement) error {
	return asked.receiveFrom(s.query(asked.query, asked.args))
}

func (s postgresSession) query(query string, args []any) (*sql.Rows, error) {
	return s.on.QueryContext(s.ctx, numbered(query), allForPostgres(args)...)
}

func (s postgresSession) commit() error { return s.tx.Commit() }

func (s postgresSession) end() {
	if s.tx == nil {
		return
	}
	_ = s.tx.Rollback() // After a commit there is nothing to roll back, and otherwise there is an error already.
	s.stop()
}

var (
	placeholder = regexp.MustCompile(`\?\d*`)
	// rewritten caches the results of [numbered]. It stays small, because no query's text is made from input.
	rewritten sync.Map
)

// numbered rewrites a query's placeholders, such as ? and ?2, in PostgreSQL's form: $1 and $2.
func numbered(query string) string {
	if known, isKnown := rewritten.Load(query); isKnown {
		return known.(string)
	}
	count := 0
	text := placeholder.ReplaceAllStringFunc(query, func(mark string) string {
		count++
		if mark == "?" {
			return "$" + strconv.Itoa(count)
		}
		return "$" + mark[1:]
	})
	rewritten.Store(query, text)
	return text
}

func allForPostgres(args []any) []any {
	converted := make([]any, len(args))
	for i, arg := range args {
		converted[i] = forPostgres(arg)
	}
	return converted
}

// forPostgres returns a value as SQLite would store it: a number, text or bytes. Text that PostgreSQL would refuse must not
// fail a whole batch, so invalid UTF-8 and NUL are replaced. What has to be kept exactly, such as a command's id, is stored as bytes.
func forPostgres(arg any) any {
	switch arg.(type) {
	case array, int64, []byte:
		return arg
	}
	value, err := driver.DefaultParameterConverter.ConvertValue(arg)
	if err != nil {
		return arg
	}
	switch value := value.(type) {
	case bool:
		if value {
			return int64(1)
		}
		return int64(0)
	case string:
		return strings.ReplaceAll(strings.ToValidUTF8(value, "\uFFFD"), "\x00", "\uFFFD")
	}
	return value
}

// array lets the driver encode one column of a [BulkRows] as a PostgreSQL array, without copying it.
type array struct {
	// The column's values are values[0], values[step], values[2*step] and so on.
	values []any
	step   int
}

func (a array) Dimensions() []pgtype.ArrayDimension {
	return []pgtype.ArrayDimension{{Length: int32((len(a.values) + a.step - 1) / a.step), LowerBound: 1}}
}

func (a array) Index(i int) any { return forPostgres(a.values[i*a.step]) }

// IndexType is nil, since a column can hold nulls.
func (a array) IndexType() any { return nil }
