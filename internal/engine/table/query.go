package table

import (
	"context"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// query is a request that only reads: a [*look], a [*riskQuery] or a [*subscription].
//
// The runner answers a query at once if it can. A query joins the queue only when there is no committed state to answer it from,
// such as after a failed commit, or at a player's first visit to a solo table.
type query interface {
	request

	// read takes from a committed state what only this query needs.
	read(state game.State) error
	// finish completes the result with what everyone sees of the same state. It cannot fail.
	finish(table wire.Table)
	bring(book rebuiltBook)
	brought() *rebuiltBook
}

// carrier lets a query take a book into the queue that was rebuilt on the caller's goroutine, for the query's batch to store.
type carrier struct{ book *rebuiltBook }

func (c *carrier) bring(book rebuiltBook) { c.book = &book }
func (c *carrier) brought() *rebuiltBook  { return c.book }

// look asks for the table as its sender may see it.
type look struct {
	call
	carrier

	own    json.RawMessage
	pinned *ledger.Denomination
	debit  string
	table  wire.Table
}

func (q *look) read(state game.State) (err error) {
	player, _ := q.from.Player()
	if pinned, isPinned := state.Pinned(player); isPinned && !pinned.Currency.IsBase() {
		q.pinned = &pinned
	}
	q.debit = state.Debits().ByPlayer[player].Verdict
	q.own, err = encodePlayerView(state, player)
	return err
}

func (q *look) finish(table wire.Table) {
	q.table = table
	q.table.You = q.own
	q.table.Pinned = q.pinned
	q.table.Debit = q.debit
}

// subscription is a look whose result becomes the first message of a stream.
type subscription struct {
	look

	hub     *feed.Hub
	welcome func(message []byte)
}

func (q *subscription) finish(table wire.Table) {
	q.look.finish(table)
	// The count includes the player who is about to join.
	player, _ := q.from.Player()
	q.table.Players = q.hub.PlayersWith(table.ID, player)
	q.welcome(wire.Message{Type: "table", Table: &q.table}.Encode())
}

// riskQuery asks what the table stands to lose.
type riskQuery struct {
	call
	carrier

	maxExposure money.Amount
	risk        wire.Risk
}

func (q *riskQuery) read(state game.State) error {
	q.risk = wire.Risk{Stakes: state.Status().Stakes.Amount, Exposure: state.Exposure(nil), MaxExposure: q.maxExposure}
	if counter, counts := state.(game.Counter); counts {
		q.risk.Edges = counter.Edges()
	}
	return nil
}

func (q *riskQuery) finish(wire.Table) {}

func (l *loop) Look(ctx context.Context, sender game.Sender) (wire.Table, error) {
	q := &look{call: newCall(sender)}
	if err := l.ask(ctx, q, q.answered); err != nil {
		return wire.Table{}, err
	}
	return q.table, nil
}

func (l *loop) Risk(ctx context.Context, sender game.Sender) (wire.Risk, error) {
	q := &riskQuery{call: newCall(sender), maxExposure: l.Spec().MaxExposure}
	if err := l.ask(ctx, q, q.answered); err != nil {
		return wire.Risk{}, err
	}
	return q.risk, nil
}

func (l *loop) ask(ctx context.Context, q query, answered <-chan error) error {
	if l.runner.answerAtOnce(ctx, q) {
		l.answeredAtOnce.Add(1)
		return nil
	}
	return l.enqueue(ctx, q, answered)
}

func (l *loop) Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error {
	player, _ := sender.Player()
	return l.Welcome(ctx, sender, func(message []byte) { l.Hub.Welcome(reader, player, message) })
}

func (l *loop) Welcome(ctx context.Context, sender game.Sender, welcome func(message []byte)) error {
	q := &subscription{look: look{call: newCall(sender)}, hub: l.Hub, welcome: welcome}
	if l.runner.subscribeAtOnce(ctx, q) {
		l.answeredAtOnce.Add(1)
		return nil
	}
	return l.enqueue(ctx, q, q.answered)
}
