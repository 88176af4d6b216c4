// Package table runs a game. One goroutine owns a table, and takes requests from its queue in batches. Each batch goes through
// four stages:
//
//	load     reads all that the batch needs from the database            load.go
//	step     runs the game, the limits and the ledger, without any I/O   package step
//	commit   stores the result, in the transaction that loaded it        batch.go
//	publish  shows the new state, sends the news and answers             publish.go
//
// To follow one bet, read Do in request.go, then loop.go, batch.go and the stages above.
//
// Looks do not wait in the queue. They are answered from the last committed state, on the caller's goroutine: see query.go.
package table

import (
	"context"
	"log/slog"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// Table is a table as its users reach it, in this process or on another node. Its methods can be called from any goroutine.
type Table interface {
	// Spec returns the table's settings.
	Spec() config.Table
	// Listing returns the table as the lobby shows it, as of the last commit. It has no round while the table's owner cannot
	// be reached, or has never been able to read the table.
	Listing() wire.Listing
	// RunsHere reports whether this process runs the table. In a cluster, that can change at any time.
	RunsHere() bool
	// Queued returns the number of requests that are waiting.
	Queued() int
	// Failures returns the number of batches that have failed since the table was opened.
	Failures() int64

	// Do carries out a command in its JSON form. It returns once the command and the money that it moves are durable.
	Do(ctx context.Context, sender game.Sender, command []byte) (wire.Standing, error)
	// Submit is Do for a typed command.
	Submit(ctx context.Context, sender game.Sender, command Command) (wire.Standing, error)

	// Look returns the table as sender may see it. It shows every command that has been answered, and none that is not durable.
	Look(ctx context.Context, sender game.Sender) (wire.Table, error)
	// Risk returns what the table stands to lose. The caller must show it to supervisors only.
	Risk(ctx context.Context, sender game.Sender) (wire.Risk, error)
	// Watch sends reader the table as sender may see it, and then every change.
	Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error

	// Nudge has the table deal with a wallet player's declined charges and lapsed debit, if it runs in this process. It does not wait.
	Nudge(player ledger.PlayerID)

	// Change gives the table new settings, for the same id and game. It returns once the table runs under them.
	Change(spec config.Table)

	// Close finishes the batch in progress and stops the table. Bets stay where they are, for the next start.
	Close()
}

// Runner is a table that runs in this process. There are two: [sharedRunner] for a game that everyone plays together, and
// [soloRunner] for a game that each player has to themselves.
type Runner interface {
	Table
	// Welcome calls welcome with the first message of sender's stream. All the news that the message includes has been sent by
	// then, and no other is sent until welcome returns, so welcome must not wait.
	Welcome(ctx context.Context, sender game.Sender, welcome func(message []byte)) error
	// IsBetweenRounds reports whether no round of the table's own book is in play, and no wallet is being asked for a stake.
	IsBetweenRounds() bool
}

// runner is what the [loop] and its stages ask of the kind of table that they run.
type runner interface {
	Runner

	// placeOf returns the place of the book that a request is about.
	placeOf(r request) game.Place
	// answerAtOnce and subscribeAtOnce answer a query on the caller's goroutine. They return false if it must join the queue.
	answerAtOnce(ctx context.Context, q query) bool
	subscribeAtOnce(ctx context.Context, s *subscription) bool
	// beginBatch is called before a batch's transaction begins. endBatch is called once the batch is published or has failed.
	beginBatch(places []game.Place)
	endBatch()
	// announce returns the note that tells everyone at the table of an update to the table's own book.
	announce(update wire.Update) feed.Note
	// dropsAfterFailure returns the notes for readers who may have missed a failed batch's news although it had no part for them.
	dropsAfterFailure() []feed.Note
}

// Lease is where a table commits. Outside tests it is a [store.Lease].
type Lease interface {
	Fence() int64
	Write(ctx context.Context, work func(*store.Tx) error) error
	Read(ctx context.Context, work func(*store.Tx) error) error
}

// Options are what a table needs besides its settings and its lease.
type Options struct {
	Hub    *feed.Hub
	Log    *slog.Logger
	Policy step.Policy
	// Directory has the rates and the operators' limits. Without one, all players are in the base currency.
	Directory *operators.Directory
	// Wallets can be nil. No debit then stands.
	Wallets Wallets
	// Restores is [store.Installation.Restores].
	Restores int
	// LargestBatch is the greatest number of requests that share a commit.
	LargestBatch int
	// Replaced, if it is set, is called when a commit finds that another server has the table.
	Replaced func(error)
	// ClockOffset, if it is set, is added to the system's clock. Tests cannot set that clock, so they make it jump with this.
	ClockOffset func() time.Duration
}

// Open recovers a table from the store, makes the moves that are overdue, and starts it. A table that cannot do that starts
// set aside, so that it does not keep the other tables from starting.
func Open(spec config.Table, lease Lease, options Options) Runner {
	l := newLoop(spec, lease, options)
	if spec.Game.Private {
		l.runner = &soloRunner{loop: l}
	} else {
		l.runner = &sharedRunner{loop: l}
	}
	l.start()
	return l.runner
}
