// Package tabletest runs real tables on a real database, with faults, and checks that any game's money survives them.
package tabletest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"log/slog"
	"maps"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// TB is what both [testing.T] and [rapid.T] can do.
type TB interface {
	gametest.TB
	Cleanup(func())
	Context() context.Context
}

// Fault is what goes wrong with the next commit.
type Fault int32

// The faults.
const (
	NoFault Fault = iota
	// CommitLost fails before anything is durable.
	CommitLost
	// AnswerLost fails although everything is.
	AnswerLost
)

// Room is some tables on one database, in which each of [gametest.Players] has an account.
type Room struct {
	DB     *store.Store
	Folder string
	Hub    *feed.Hub
	// Registry has the tables that are running. Lobby has them too, so that a test can name one by its position.
	Registry *registry.Registry
	Lobby    []table.Table
	// Commits counts the tables' transactions. BeforeCommit, if set, is called inside each of them.
	Commits      atomic.Int64
	BeforeCommit atomic.Pointer[func()]
	// AfterRead, if set, is called after each of the tables' read-only transactions.
	AfterRead atomic.Pointer[func()]
	// Log has all that the tables have logged.
	Log *Log

	t     TB
	games []*game.Game
	fault atomic.Int32
	// clockOffset is in nanoseconds.
	clockOffset atomic.Int64
}

// Open starts tables on a new database in folder.
func Open(t TB, folder string, balance money.Amount, tables ...config.Table) *Room {
	t.Helper()
	db, err := store.Open(t.Context(), store.Where{Folder: folder}, store.ToServe)
	gametest.Must(t, err)
	r := &Room{DB: db, Folder: folder, Hub: feed.NewHub(), Registry: &registry.Registry{}, Log: &Log{}, t: t}
	t.Cleanup(func() {
		r.Registry.Close()
		gametest.Must(t, db.Close())
	})
	for range gametest.Players {
		_, err := cashier.AddGuest(t.Context(), db, balance)
		gametest.Must(t, err)
	}
	gametest.Must(t, r.Restart(tables...))
	return r
}

// Restart stops the tables, which forgets all that is not stored, and starts these.
func (r *Room) Restart(tables ...config.Table) (err error) {
	r.Registry.Close()
	r.Inject(NoFault)
	for _, spec := range tables {
		r.games = append(r.games, spec.Game)
	}
	r.Registry = &registry.Registry{}
	r.Lobby = nil
	options := table.Options{
		Hub: r.Hub, Log: slog.New(slog.NewTextHandler(r.Log, nil)), LargestBatch: 512,
		ClockOffset: func() time.Duration { return time.Duration(r.clockOffset.Load()) },
	}
	err = r.Registry.Open(tables, func(string) (table.Lease, error) { return r, nil }, options)
	r.Lobby = r.Registry.All()
	return err
}

// MoveClock makes the system's clock jump, as the tables see it.
func (r *Room) MoveClock(by time.Duration) { r.clockOffset.Add(int64(by)) }

// Inject makes the next commit fail.
func (r *Room) Inject(fault Fault) { r.fault.Store(int32(fault)) }

// Write runs a table's transaction, and makes it fail if a fault has been injected.
func (r *Room) Write(ctx context.Context, work func(*store.Tx) error) error {
	fault, injected := Fault(r.fault.Swap(0)), errors.New("injected fault")
	r.Commits.Add(1)
	err := r.DB.Write(ctx, func(tx *store.Tx) error {
		err := work(tx)
		if hook := r.BeforeCommit.Load(); hook != nil {
			(*hook)()
		}
		if fault == CommitLost {
			return injected
		}
		return err
	})
	if fault == AnswerLost {
		return injected
	}
	return err
}

// Look returns a table, and looks again if a fault got in the way.
func (r *Room) Look(at int, sender game.Sender) wire.Table {
	r.t.Helper()
	seen, err := r.Lobby[at].Look(r.t.Context(), sender)
	if err != nil {
		seen, err = r.Lobby[at].Look(r.t.Context(), sender)
	}
	gametest.Must(r.t, err)
	return seen
}

// Command returns an order as a command with a new id, for the table's round.
func (r *Room) Command(at int, order gametest.Order) []byte {
	r.t.Helper()
	fields := map[string]any{"id": rand.Text(), "round": r.Look(at, order.Sender).Round, "type": order.Type}
	maps.Copy(fields, order.Fields)
	return []byte(gametest.JSON(r.t, fields))
}

// Do sends an order, which must be accepted.
func (r *Room) Do(at int, order gametest.Order) wire.Standing {
	r.t.Helper()
	standing, err := r.Lobby[at].Do(r.t.Context(), order.Sender, r.Command(at, order))
	gametest.Must(r.t, err)
	return standing
}

// Balances returns what is stored in every account.
func (r *Room) Balances() map[ledger.Account]money.Amount {
	r.t.Helper()
	balances, err := store.Get(r.t.Context(), r.DB, audit.Balances)
	gametest.Must(r.t, err)
	return balances
}

// Audit ends the test unless the audit agrees.
func (r *Room) Audit() audit.Report {
	r.t.Helper()
	report, err := audit.Run(r.t.Context(), r.DB, r.games)
	if err != nil || len(report.Findings) > 0 {
		r.t.Fatalf("the audit found %q, %v", report.Findings, err)
	}
	return report
}

// Damage runs SQL behind the store's back, with the journal and the ledger open to changes.
func (r *Room) Damage(statements string) {
	r.t.Helper()
	const unguard = "DROP TRIGGER journal_no_update; DROP TRIGGER journal_no_delete;" +
		"DROP TRIGGER transfers_no_update; DROP TRIGGER transfers_no_delete;"
	r.Exec(unguard + statements)
}

// Exec runs SQL behind the store's back.
func (r *Room) Exec(statements string) {
	r.t.Helper()
	raw, err := sql.Open("sqlite", filepath.Join(r.Folder, store.FileName))
	gametest.Must(r.t, err)
	defer raw.Close()
	_, err = raw.ExecContext(r.t.Context(), statements)
	gametest.Must(r.t, err)
}

// Read runs a table's read-only transaction.
func (r *Room) Read(ctx context.Context, work func(*store.Tx) error) error {
	err := r.DB.Read(ctx, work)
	if hook := r.AfterRead.Load(); hook != nil {
		(*hook)()
	}
	return err
}

// Fence makes the room the lease of its tables.
func (r *Room) Fence() int64 { return 0 }
