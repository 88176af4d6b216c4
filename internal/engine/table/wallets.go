package table

import (
	"context"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
)

// Wallets is how a table reaches the operators' wallets. Its methods can be called from any goroutine.
type Wallets interface {
	// Debit sends stored bets, and returns when each has a verdict or the context ends.
	Debit(ctx context.Context, debits []game.Debit) map[ledger.PlayerID]store.Verdict
	// Wake tells the outbox that a commit has added calls to it.
	Wake()
	// IsDown reports whether an operator's wallet has stopped answering.
	IsDown(operator string) bool
}

// asking is the debits of one book that are on their way, and the commands that wait for them.
type asking struct {
	place   game.Place
	asker   store.ReceiptKey
	waiting []request
}

// decision brings the verdicts on an [asking] back to the table's goroutine.
type decision struct {
	*asking
	queued   time.Time
	verdicts map[ledger.PlayerID]store.Verdict
}

// nudge asks the table to deal with whatever the outbox has left for it about a player.
type nudge struct {
	player ledger.PlayerID
	queued time.Time
}

func (d *decision) sender() game.Sender {
	if d.place.Player != 0 {
		return game.PlayerSender(d.place.Player)
	}
	return game.TheTable
}

func (d *decision) queuedAt() time.Time { return d.queued }
func (*decision) answer(error)          {}

func (n nudge) sender() game.Sender { return game.PlayerSender(n.player) }
func (n nudge) queuedAt() time.Time { return n.queued }
func (nudge) answer(error)          {}

// Nudge does nothing if the queue is full, because the outbox will call it again.
func (l *loop) Nudge(player ledger.PlayerID) {
	select {
	case l.queue <- nudge{player: player, queued: time.Now()}:
	default:
	}
}

func (l *loop) askerAt(book string) (store.ReceiptKey, bool) {
	if a := l.asking[book]; a != nil {
		return a.asker, true
	}
	return store.ReceiptKey{}, false
}

// callWallets starts the calls that a batch has stored. The table's goroutine waits for none of them.
func (l *loop) callWallets(ready *step.Ready) {
	for book, asked := range ready.Asking {
		a := &asking{place: book.Place, asker: asked.Asker}
		l.asking[book.Name] = a
		go l.debit(a, asked.Debits, l.Spec().AcceptTime)
	}
	isOpen := func(call store.WalletCall) bool { return call.State == store.CallOpen }
	if l.Wallets != nil && slices.ContainsFunc(ready.Store.Wallets.Calls, isOpen) {
		l.Wallets.Wake()
	}
}

func (l *loop) debit(a *asking, debits []game.Debit, acceptTime time.Duration) {
	ctx, stop := context.WithTimeout(l.running, acceptTime)
	defer stop()
	decided := &decision{asking: a}
	if l.Wallets != nil {
		decided.verdicts = l.Wallets.Debit(ctx, debits)
	}
	decided.queued = time.Now()
	select {
	case l.queue <- decided:
	case <-l.stop:
	}
}

// park keeps a command until its book's debits are decided. If that has happened later in the same batch, its sender must ask again.
func (l *loop) park(r request, answer step.Answer) {
	if a := l.asking[answer.Seat.Book.Name]; a != nil && !answer.IsOvertaken {
		a.waiting = append(a.waiting, r)
	} else {
		r.answer(unanswered(r))
	}
}

// withWaiting returns the requests with each decision followed by the commands that have waited for it.
func withWaiting(requests []request) []request {
	for i, r := range slices.Backward(requests) {
		if decided, isDecision := r.(*decision); isDecision {
			requests = slices.Insert(requests, i+1, decided.waiting...)
		}
	}
	return requests
}

// forgetDecided must be called for every batch, whether or not it was stored. Debits that stay open lapse when their book is next read.
func (l *loop) forgetDecided(requests []request) {
	for _, r := range requests {
		if decided, isDecision := r.(*decision); isDecision && l.asking[store.BookName(decided.place)] == decided.asking {
			delete(l.asking, store.BookName(decided.place))
		}
	}
}

// nudgeOf reads a player's declined charges, and notes the accounts that their debts need.
func (ld *loader) nudgeOf(r nudge, book *step.Book) (step.Action, error) {
	charges, err := ld.tx.DeclinedCharges(store.Seat{Book: book.Name, Player: r.player})
	ld.accounts = append(ld.accounts, game.AccountsOf(r.player)...)
	return step.Nudge{Book: book, Charges: charges}, err
}
