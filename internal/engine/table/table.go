// Package table runs a game. One goroutine owns a table: it takes commands from a queue in batches, stamps them with
// the time, commits each batch in one transaction, and only then tells anyone.
package table

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	queueLength = 16_384
	// mostOverdue bounds the moves made while opening: a table with no pauses is never without one.
	mostOverdue = 8
)

// Lease is where a table commits: a [store.Lease].
type Lease interface {
	Fence() int64
	Write(ctx context.Context, work func(*store.Tx) error) error
	Read(ctx context.Context, work func(*store.Tx) error) error
}

// Options are a table's surroundings.
type Options struct {
	Hub *feed.Hub
	Log *slog.Logger
	// Reminder is the longest that a player stakes without acknowledging one, or 0.
	Reminder time.Duration
	// Restores is [store.Installation.Restores].
	Restores int
	// LargestBatch is the most requests that share a commit.
	LargestBatch int
	// Replaced, if it is set, is called when a commit finds that another server has the table.
	Replaced func(error)
	// ClockOffset, if it is set, is added to the system's clock. Tests cannot set that clock, so they make it jump with this.
	ClockOffset func() time.Duration
}

// Table is a table as its users reach it, in this process or on another node. [Runner] explains the methods.
type Table interface {
	Spec() config.Table
	// Listing has no round while the table's owner cannot be reached, or has never been able to read the table.
	Listing() wire.Listing
	Queued() int
	Failures() int64
	Do(ctx context.Context, sender game.Sender, command []byte) (wire.Standing, error)
	Submit(ctx context.Context, sender game.Sender, command Command) (wire.Standing, error)
	Look(ctx context.Context, sender game.Sender) (wire.Table, error)
	Risk(ctx context.Context, sender game.Sender) (wire.Risk, error)
	Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error
	Close()
}

// Runner is a table that runs in this process. Its methods can be called from any goroutine.
type Runner struct {
	Options

	spec  config.Table
	lease Lease

	unparsed chan *parsing
	queue    chan *request
	failures atomic.Int64
	listing  atomic.Pointer[wire.Listing]
	stop     chan struct{}
	stopped  chan struct{}

	// The rest belongs to the table's goroutine.

	// shared is the state that belongs to no player, or nil while it must be read again. The others are read for each batch.
	shared *book
	// alarm puts a tick in the queue when the game has something due.
	alarm *time.Timer
	clock *clock
	crowd crowd
	// fault is why the table is set aside, or nil. retryAt is when it next tries to go on.
	fault   error
	retryAt time.Time
	// failedMove is the move that was due and failed, or nil if the fault is one of loading.
	failedMove game.Move
}

// Open recovers a table from the store, makes the moves that are overdue, and starts it. A table that cannot do that starts
// set aside, so that it does not keep the other tables from starting.
func Open(spec config.Table, lease Lease, options Options) *Runner {
	options.Log = options.Log.With("table", spec.ID)
	t := &Runner{
		Options: options, spec: spec, lease: lease, clock: newClock(options.Log, options.ClockOffset),
		unparsed: make(chan *parsing),
		queue:    make(chan *request, queueLength), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	t.listing.Store(&wire.Listing{
		ID: spec.ID, Name: spec.Name, Game: spec.Game.Name, Private: spec.Game.Private,
		MinBet: spec.Setup.MinBet, MaxBet: spec.Setup.MaxBet, ForJackpot: spec.Setup.Jackpot,
	})
	// Those who read the last owner may have missed its last news.
	t.send(feed.Note{Drop: true})
	t.resume()
	go t.run()
	for range parsers {
		go t.runParser()
	}
	return t
}

func (t *Runner) resume() {
	t.load()
	for range mostOverdue {
		if t.isSetAside() || !t.hasWork(time.Now()) {
			return
		}
		t.catchUp(time.Now())
	}
}

// Close finishes the batch in hand and stops the table. Bets stay where they are, for the next start.
func (t *Runner) Close() {
	close(t.stop)
	<-t.stopped
}

// Listing returns the table as the lobby shows it, as of the last commit.
func (t *Runner) Listing() wire.Listing {
	listing := *t.listing.Load()
	listing.Players = t.Hub.Players(t.spec.ID)
	return listing
}

// Do carries out a command in its JSON form, and returns once it and the money it moves are durable.
func (t *Runner) Do(ctx context.Context, sender game.Sender, text []byte) (wire.Standing, error) {
	cmd, err := t.parse(sender, text)
	if err != nil {
		return wire.Standing{}, err
	}
	reply := t.submit(ctx, &request{sender: sender, command: cmd})
	return reply.standing, reply.err
}

// Submit is Do for a typed command.
func (t *Runner) Submit(ctx context.Context, sender game.Sender, command Command) (wire.Standing, error) {
	cmd, err := command.check(t.spec.Game, sender)
	if err != nil {
		return wire.Standing{}, err
	}
	reply := t.submit(ctx, &request{sender: sender, command: cmd})
	return reply.standing, reply.err
}

// Look returns the table as sender may see it.
func (t *Runner) Look(ctx context.Context, sender game.Sender) (wire.Table, error) {
	reply := t.submit(ctx, &request{sender: sender})
	if reply.err != nil {
		return wire.Table{}, reply.err
	}
	return *reply.table, nil
}

// Risk returns what the table stands to lose, which is for supervisors alone.
func (t *Runner) Risk(ctx context.Context, sender game.Sender) (wire.Risk, error) {
	reply := t.submit(ctx, &request{sender: sender, wantsRisk: true})
	if reply.err != nil {
		return wire.Risk{}, reply.err
	}
	return *reply.risk, nil
}

// Spec returns the table's settings.
func (t *Runner) Spec() config.Table { return t.spec }

// Queued returns the number of requests that are waiting.
func (t *Runner) Queued() int { return len(t.queue) }

// Failures returns the number of batches that have failed since the table was opened.
func (t *Runner) Failures() int64 { return t.failures.Load() }

// Watch sends reader the table as sender may see it, and then every change.
func (t *Runner) Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error {
	player, _ := sender.Player()
	return t.Welcome(ctx, sender, func(message []byte) { t.Hub.Welcome(reader, player, message) })
}

// Welcome calls welcome with the message that starts sender's stream, between the news that it includes and the next.
func (t *Runner) Welcome(ctx context.Context, sender game.Sender, welcome func(message []byte)) error {
	return t.submit(ctx, &request{sender: sender, welcome: welcome}).err
}

func (t *Runner) submit(ctx context.Context, r *request) reply {
	r.queued, r.replies = time.Now(), make(chan reply, 1)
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
