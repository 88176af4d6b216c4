package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// pipeline is a writing transaction on PostgreSQL. It holds each statement back until the answer to one is needed, and then sends all of
// them in one round trip. So the time for which it holds its locks depends little on the distance to the database.
//
// A statement that was held back reports its failure through the call that sends it. The commit has a round trip of its own, so that a
// failed write is never taken for a commit whose outcome is unknown.
type pipeline struct {
	ctx  context.Context
	stop context.CancelFunc
	conn *sql.Conn
	held []statement
	// failure is the first error of a statement that was held back. It fails every later call, in case its caller has ignored it.
	failure error
}

func (p *postgres) beginPipeline(ctx context.Context) (session, error) {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), writeLimit)
	conn, err := p.writers.Conn(ctx)
	if err != nil {
		stop()
		return nil, err
	}
	return &pipeline{ctx: ctx, stop: stop, conn: conn, held: []statement{{query: "begin"}}}, nil
}

func (p *pipeline) exec(query string, args []any) error {
	return p.hold(statement{query: query, args: args})
}

func (p *pipeline) hold(s statement) error {
	p.held = append(p.held, s)
	return p.failure
}

func (p *pipeline) each(s statement) error { return p.send(&s) }

func (p *pipeline) flush() error { return p.send(nil) }

// send runs the statements that were held back, and then last, unless that is nil.
func (p *pipeline) send(last *statement) error {
	held := p.held
	p.held = nil
	if p.failure != nil || len(held) == 0 && last == nil {
		return p.failure
	}
	var batch pgx.Batch
	for _, s := range held {
		batch.Queue(numbered(s.query), allForPostgres(s.args)...)
	}
	if last != nil {
		batch.Queue(numbered(last.query), allForPostgres(last.args)...)
	}
	var lastErr error
	p.failure = p.onConnection(func(conn *pgx.Conn) error {
		results := conn.SendBatch(p.ctx, &batch)
		defer results.Close()
		for _, s := range held {
			if err := receive(results, s); err != nil {
				return err
			}
		}
		if last != nil {
			lastErr = receive(results, *last)
		}
		return nil
	})
	return errors.Join(p.failure, lastErr)
}

func receive(results pgx.BatchResults, s statement) error {
	rows, err := results.Query()
	if err != nil {
		return err
	}
	defer rows.Close()
	s.columns = asInPackageSQL(s.columns)
	return s.receive(rows)
}

// asInPackageSQL adds the two conversions that package sql makes and the driver does not: a number to a bool, and bytes to a string.
func asInPackageSQL(columns []any) []any {
	converted := make([]any, len(columns))
	for i, column := range columns {
		switch into := column.(type) {
		case *bool:
			converted[i] = convertedColumn[bool]{into}
		case *string:
			converted[i] = convertedColumn[string]{into}
		default:
			converted[i] = column
		}
	}
	return converted
}

type convertedColumn[Value any] struct{ into *Value }

func (c convertedColumn[Value]) Scan(value any) error {
	var scanned sql.Null[Value]
	err := scanned.Scan(value)
	*c.into = scanned.V
	return err
}

func (p *pipeline) onConnection(work func(*pgx.Conn) error) error {
	return p.conn.Raw(func(conn any) error { return work(conn.(*stdlib.Conn).Conn()) })
}

func (p *pipeline) commit() error {
	return p.onConnection(func(conn *pgx.Conn) error {
		tag, err := conn.Exec(p.ctx, "commit")
		if err == nil && tag.String() == "ROLLBACK" {
			return pgx.ErrTxCommitRollback
		}
		return err
	})
}

// end closes a connection that cannot be rolled back, and the pool then drops it.
func (p *pipeline) end() {
	_ = p.onConnection(func(conn *pgx.Conn) error {
		const idle = 'I'
		if conn.PgConn().TxStatus() == idle {
			return nil
		}
		if _, err := conn.Exec(p.ctx, "rollback"); err != nil {
			return conn.Close(p.ctx)
		}
		return nil
	})
	_ = p.conn.Close() // It fails only if it has been closed before.
	p.stop()
}
