// Package wallet calls the wallets of operators who keep their players' money themselves. It speaks Hub88's protocol and Caleta's
// form of it. docs/reference/wallet.md has the rules that it follows.
//
// A table stores every call before anyone sends it. The debits of a round's stakes are then sent at once, by [Wallets.Debit], and the
// table decides them. All other calls go through the outbox, which any node can work on.
package wallet

import (
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// Wallets is one node's link to all operators' wallets. Its methods can be called from any goroutine.
type Wallets struct {
	Options

	Keys *Keys

	woken chan struct{}
	// lines has a *line for each operator whose wallet has been called, by the operator's id.
	lines sync.Map
	// doubted has the players whose balance must be asked for.
	doubted sync.Map
	// refreshes limits how often a player's requests make Sabot ask for their balance.
	refreshes *throttle.Throttle
}

// Options are what [Wallets] needs.
type Options struct {
	Store     *store.Store
	Directory *operators.Directory
	Hub       *feed.Hub
	Config    *config.Config
	Log       *slog.Logger
	// Nudge has a table deal with what the outbox has left for it about a player, if the table runs on this node.
	Nudge func(table string, player ledger.PlayerID)
	// Observe, if it is set, is told of each attempt. The result is "ok", "refused" or "no_answer".
	Observe func(operator, call, result string, took time.Duration)
	// Transport is nil outside tests.
	Transport http.RoundTripper
}

// New returns wallets whose outbox does nothing until [Wallets.Run] is called.
func New(options Options) *Wallets {
	if options.Transport == nil {
		options.Transport = newTransport()
	}
	return &Wallets{Options: options, Keys: &Keys{Store: options.Store}, woken: make(chan struct{}, 1), refreshes: throttle.New(1, 3)}
}

// line is this node's dealings with one wallet.
type line struct {
	operator string
	health   health
	// isWorking is true while a goroutine sends the wallet's part of the outbox. Woken tells that goroutine of more.
	isWorking atomic.Bool
	woken     chan struct{}
	isProbing atomic.Bool
}

func (w *Wallets) lineTo(operator string) *line {
	found, isKnown := w.lines.Load(operator)
	if !isKnown {
		found, _ = w.lines.LoadOrStore(operator, &line{operator: operator, woken: make(chan struct{}, 1)})
	}
	return found.(*line)
}

// Operators returns the operators who have a wallet, by id.
func (w *Wallets) Operators() []*operators.Operator {
	return slices.DeleteFunc(w.Directory.Roster().Operators(), func(o *operators.Operator) bool { return o.Wallet == nil })
}

// Wake tells the outbox that it has new calls.
func (w *Wallets) Wake() { signal(w.woken) }

func signal(woken chan<- struct{}) {
	select {
	case woken <- struct{}{}:
	default:
	}
}
