package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// connections is a pool of connections to an SQLite file. Each keeps its compiled statements from one transaction to the next.
// The pool of package sql would not do: preparing a statement for later transactions needs a free connection, and the writer's
// only one is in use.
type connections struct {
	db    *sql.DB
	idle  chan *connection
	count int
	once  sync.Once
}

// connection is one connection of a pool. While it is taken, it is a [session].
type connection struct {
	home       *connections
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	// caller is the context of whoever has taken the connection. It is checked only between statements, because the driver
	// would start a goroutine to watch it during each.
	caller        context.Context
	inTransaction bool
}

func connectTo(ctx context.Context, address string, count int) (*connections, error) {
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	all := &connections{db: db, idle: make(chan *connection, count)}
	for ; all.count < count; all.count++ {
		conn, err := db.Conn(ctx)
		if err != nil {
			return all, err
		}
		all.idle <- &connection{home: all, conn: conn, statements: map[string]*sql.Stmt{}}
	}
	return all, nil
}

// take returns a connection that is in no transaction.
func (all *connections) take(ctx context.Context) (*connection, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case c, isOpen := <-all.idle:
		if !isOpen {
			return nil, errors.New("the database is closed")
		}
		c.caller = ctx
		c.inTransaction = false
		return c, nil
	}
}

func (all *connections) begin(ctx context.Context, statement string) (session, error) {
	c, err := all.take(ctx)
	if err != nil {
		return nil, err
	}
	c.inTransaction = true
	if err := c.exec(statement, nil); err != nil {
		c.end()
		return nil, err
	}
	return c, nil
}

// close waits for the transactions in progress.
func (all *connections) close() (err error) {
	if all == nil {
		return nil
	}
	all.once.Do(func() {
		for range all.count {
			c := <-all.idle
			for _, statement := range c.statements {
				err = errors.Join(err, statement.Close())
			}
			err = errors.Join(err, c.conn.Close())
		}
		close(all.idle)
		err = errors.Join(err, all.db.Close())
	})
	return err
}

func (c *connection) compiled(query string) (statement *sql.Stmt, err error) {
	statement = c.statements[query]
	if statement == nil {
		if statement, err = c.conn.PrepareContext(context.Background(), query); err != nil {
			return nil, err
		}
		c.statements[query] = statement
	}
	return statement, c.caller.Err()
}

func (c *connection) exec(query string, args []any) error {
	statement, err := c.compiled(query)
	if err == nil {
		_, err = statement.ExecContext(context.Background(), args...)
	}
	return err
}

func (c *connection) each(s statement) error { return s.receiveFrom(c.query(s.query, s.args)) }

func (c *connection) query(query string, args []any) (*sql.Rows, error) {
	statement, err := c.compiled(query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(context.Background(), args...)
}

func (c *connection) commit() error {
	err := c.exec("COMMIT", nil)
	c.inTransaction = err != nil
	return err
}

func (c *connection) end() {
	c.caller = context.Background()
	if c.inTransaction {
		_ = c.exec("ROLLBACK", nil) // It fails only where SQLite has rolled back by itself.
	}
	c.home.idle <- c
}
