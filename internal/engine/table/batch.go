package table

import (
	"bytes"
	"crypto/rand"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// batch is a group of requests that share one commit.
type batch struct {
	table    *Runner
	requests []*request

	// What was read, kept up to date as the commands run.
	books    map[game.Place]*book
	receipts map[store.ReceiptKey][]byte
	lastBets map[store.Seat][]game.SettledBet
	players  map[ledger.PlayerID]store.Player

	writes store.Batch
	// changed has the books with new entries, and whether a round of theirs has begun.
	changed map[*book]bool
	// concerned has the players whose own view or balance has changed.
	concerned map[seat]bool
	// urgent is set by a change that must not wait for the next crowd update.
	urgent bool
	news   news
	// notSaved is set if the writes failed before the commit, so that surely none of them is stored.
	notSaved bool
}

// seat is a player at a book.
type seat struct {
	book   *book
	player ledger.PlayerID
}

func newBatch(t *Runner, requests []*request) *batch {
	b := &batch{
		table: t, requests: requests,
		books: map[game.Place]*book{},
		writes: store.Batch{
			Entries: make([]store.Entry, 0, len(requests)), Receipts: make([]store.Receipt, 0, len(requests)),
			Turnover: turnover.Daily{}, Guarded: map[ledger.PlayerID]store.Player{},
		},
		changed: map[*book]bool{}, concerned: make(map[seat]bool, len(requests)),
	}
	if t.shared != nil {
		b.books[t.shared.place] = t.shared
	}
	return b
}

// run reads what the commands need, and runs them in order.
func (b *batch) run(tx *store.Tx) error {
	fresh, err := b.readBooks(tx)
	if err != nil {
		return err
	}
	if err := b.readNeeds(tx, fresh); err != nil {
		return err
	}
	for _, book := range fresh {
		if err := b.bringUpToDate(book); err != nil {
			return fmt.Errorf("applying the settings: %w", err)
		}
	}
	for _, r := range b.requests {
		if err := b.runRequest(r); err != nil {
			return err
		}
	}
	return b.closeBooks()
}

// bringUpToDate tells a state that has just been read of a restored backup, and then of the settings.
func (b *batch) bringUpToDate(book *book) error {
	for entries := int64(-1); b.table.Restores > 0 && entries != book.entries; {
		entries = book.entries
		if err := b.carryOut(book, b.restore(), nil); err != nil {
			return err
		}
	}
	return b.carryOut(book, b.configure(), nil)
}

// runAndSave is the batch's transaction.
func (b *batch) runAndSave(tx *store.Tx) error {
	if err := b.run(tx); err != nil {
		return err
	}
	err := tx.Save(b.writes)
	b.notSaved = err != nil
	return err
}

func (b *batch) runRequest(r *request) error {
	switch {
	case r.isRefused():
	case r.command != nil:
		err := b.runCommand(r)
		if _, refused := refusal.Of(err); refused {
			r.refused, err = err, nil
		}
		return err
	case r.isTick():
		if cmd, due := b.commandOf(r); due {
			return b.carryOut(b.bookOf(r), cmd, nil)
		}
	}
	return nil
}

// runCommand looks the id up before it checks the round, so that a retry succeeds however late it comes.
func (b *batch) runCommand(r *request) error {
	book, key := b.bookOf(r), r.receiptKey()
	if digest, seen := b.receipts[key]; seen && key.Book == book.name {
		if !bytes.Equal(digest, r.command.digest) {
			return wire.IDReused()
		}
		return nil
	}
	// A correction cannot land in another round than it names, so it need not know which one is in play.
	if r.command.round != book.round() && r.past == nil {
		return refusal.Conflict("wrong_round", "The command is for another round: the table is at %s.", book.round())
	}
	if err := b.admitWhileSetAside(book, r); err != nil {
		return err
	}
	cmd, _ := b.commandOf(r)
	if err := b.carryOut(book, cmd, r.past); err != nil {
		return err
	}
	b.receipts[key] = r.command.digest
	b.writes.Receipts = append(b.writes.Receipts, store.Receipt{ReceiptKey: key, Digest: r.command.digest})
	return nil
}

// carryOut takes a command through the game and the ledger. A refusal from either leaves everything as it was.
func (b *batch) carryOut(book *book, cmd game.Command, past *game.PastRound) error {
	player, isPlayer := cmd.Sender.Player()
	env := game.Env{
		Now: b.table.clock.now(), Random: rand.Reader, Balance: b.balance,
		LastBets: b.lastBets[store.Seat{Book: book.name, Player: player}], Nickname: b.players[player].Nickname,
		Past: past, Paused: b.floor().Paused,
	}
	event, err := book.state.Decide(cmd, env)
	if err != nil || event == nil {
		return err
	}
	step := game.Step{At: env.Now, By: cmd.Sender, Event: event}
	outcome, err := book.state.Outcome(step)
	if err != nil {
		return err
	}
	if err := b.post(book, step, outcome); err != nil {
		return err
	}
	before := book.state.Status()
	book.state.Apply(step)
	after := book.state.Status()
	b.urgent = b.urgent || !isPlayer || after.Round != before.Round || after.Phase != before.Phase
	b.changed[book] = b.changed[book] || after.Round != before.Round
	return b.record(book, step, outcome)
}

func (b *batch) balance(account ledger.Account) money.Amount {
	return b.writes.Sheet.Balance(account).Amount
}

// floor returns the floor's status, which only the state without a player has.
func (b *batch) floor() game.FloorStatus {
	return b.books[game.Place{Table: b.table.spec.ID}].state.Status().Floor
}
