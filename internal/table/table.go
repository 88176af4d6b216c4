// Package table runs a game. One goroutine owns a table: it takes commands from a queue in batches, stamps them with
// the time, commits each batch in one transaction, and only then tells anyone.
package table

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
)

const (
	queueLength = 16_384
	// crowdInterval is how often changes that only players made are broadcast.
	crowdInterval = 500 * time.Millisecond
	// retryInterval is how long the table waits before it tries again what it could not do.
	retryInterval = time.Second
	// mostOverdue bounds the moves made while opening: a table with no pauses is never without one.
	mostOverdue = 8
)

// Store is where a table commits.
type Store interface {
	Write(ctx context.Context, work func(*store.Tx) error) error
	Read(ctx context.Context, work func(*store.Tx) error) error
}

// Options are a table's surroundings.
type Options struct {
	Store Store
	Hub   *feed.Hub
	Log   *slog.Logger
	// Reminder is the longest that a player stakes without acknowledging one, or 0.
	Reminder time.Duration
	// Restores is [store.Installation.Restores].
	Restores int
	// LargestBatch is the most requests that share a commit.
	LargestBatch int
}

// Table is a running table. Its methods can be called from any goroutine.
type Table struct {
	Options

	spec config.Table

	queue   chan *request
	listing atomic.Pointer[wire.Listing]
	stop    chan struct{}
	stopped chan struct{}

	// The rest belongs to the table's goroutine.

	// shared is the state that belongs to no player, or nil while it must be read again. The others are read for each batch.
	shared *book
	// alarm puts a tick in the queue when the game has something due.
	alarm            *time.Timer
	announcedPlayers int
}

// Open recovers a table from the store, makes the moves that are overdue, and starts it.
func Open(spec config.Table, options Options) (*Table, error) {
	options.Log = options.Log.With("table", spec.ID)
	t := &Table{
		Options: options, spec: spec,
		queue: make(chan *request, queueLength), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	if err := t.resume(); err != nil {
		return nil, fmt.Errorf("table %s cannot start: %w", spec.ID, err)
	}
	go t.run()
	return t, nil
}

func (t *Table) resume() error {
	for i := 0; i < mostOverdue && t.hasWork(store.Now()); i++ {
		if err := t.serve([]*request{newTick(store.Now())}); err != nil {
			return err
		}
	}
	return nil
}

// Close finishes the batch in hand and stops the table. Bets stay where they are, for the next start.
func (t *Table) Close() {
	close(t.stop)
	<-t.stopped
}

// Listing returns the table as the lobby shows it, as of the last commit.
func (t *Table) Listing() wire.Listing {
	listing := *t.listing.Load()
	listing.Players = t.Hub.Players(t.spec.ID)
	return listing
}

// Do carries out a command in its JSON form, and returns once it and the money it moves are durable.
func (t *Table) Do(ctx context.Context, sender game.Sender, text []byte) (wire.Standing, error) {
	cmd, err := parseCommand(t.spec.Game, sender, text)
	if err != nil {
		return wire.Standing{}, err
	}
	reply := t.submit(ctx, &request{sender: sender, command: cmd})
	return reply.standing, reply.err
}

// Look returns the table as sender may see it.
func (t *Table) Look(ctx context.Context, sender game.Sender) (wire.Table, error) {
	reply := t.submit(ctx, &request{sender: sender})
	return reply.table, reply.err
}

// Risk returns what the table stands to lose, which is for supervisors alone.
func (t *Table) Risk(ctx context.Context, sender game.Sender) (wire.Risk, error) {
	reply := t.submit(ctx, &request{sender: sender, wantsRisk: true})
	return reply.risk, reply.err
}

// ID returns the table's id.
func (t *Table) ID() string { return t.spec.ID }

// Queued returns the number of requests that are waiting.
func (t *Table) Queued() int { return len(t.queue) }

// Game returns what the table plays.
func (t *Table) Game() *game.Game { return t.spec.Game }

// Watch sends reader the table as sender may see it, and then every change.
func (t *Table) Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error {
	return t.submit(ctx, &request{sender: sender, reader: reader}).err
}

func (t *Table) submit(ctx context.Context, r *request) reply {
	r.queued, r.replies = store.Now(), make(chan reply, 1)
	select {
	case t.queue <- r:
	default:
		return reply{err: refusal.Unavailable("busy", "The table is overloaded and did nothing. Try again.")}
	}
	select {
	case answer := <-r.replies:
		return answer
	case <-t.stopped:
	case <-ctx.Done():
	}
	return reply{err: r.unanswered()}
}
