package table

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// request is a place in the queue: a command, a look at the table, or a tick of its clock.
type request struct {
	sender  game.Sender
	command *checkedCommand
	// welcome is set on a look that starts a stream.
	welcome   func(message []byte)
	wantsRisk bool
	// queued is when it joined the queue, on the monotonic clock.
	// A tick fires only what was due by then, so it cannot overtake a timely bet.
	queued time.Time

	// amends names the round that the command corrects, and past is that round.
	amends  store.RoundID
	past    *game.PastRound
	refused error
	replies chan reply
}

type reply struct {
	standing wire.Standing
	table    *wire.Table
	risk     *wire.Risk
	err      error
}

func newTick(at time.Time) *request { return &request{sender: game.TheTable, queued: at} }

// newLoad returns a look that nobody waits for. Its batch reads the table's state, and makes no move that is due.
func newLoad() *request { return &request{queued: time.Now(), replies: make(chan reply, 1)} }

func (r *request) isTick() bool { return r.sender == game.TheTable }

// startsBatch is true of what must not be read for before the requests ahead of it have run: what a tick will fire, and
// the round that a command corrects.
func (r *request) startsBatch() bool { return r.isTick() || r.command != nil && r.command.first }

func (r *request) isRefused() bool { return r.refused != nil }

// receiptKey has the round that a correction amends, whichever it was sent in: a retry with a newer round must not pay again.
func (r *request) receiptKey() store.ReceiptKey {
	round := cmp.Or(r.amends, r.command.round)
	return store.ReceiptKey{Book: round.Book, Round: round.Number, Sender: r.sender.Key(), ID: r.command.id}
}

// unanswered is the error for a request whose batch failed or was not waited for.
func (r *request) unanswered() error { return Unanswered(r.command != nil) }

// Unanswered is the error for a command, or a look, of which nothing more is known.
func Unanswered(isCommand bool) error {
	if isCommand {
		return refusal.Unavailable("outcome_unknown", "It is not known whether the command was done. Send it again with the same id.")
	}
	return refusal.Unavailable("unavailable", "The table cannot be reached just now. Try again.")
}
