package table

import (
	"errors"
	"reflect"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
)

// A table is set aside while it cannot load its state, or cannot commit a move that is due. It then takes no bets and keeps
// trying. As long as the state can be loaded, it still answers looks and staff commands, such as pause and void.

const (
	// The wait before the next attempt is a multiple of what the last one took, within these bounds. So a large table that keeps
	// failing leaves most of the database's time to the others.
	shortestRetry = time.Second
	longestRetry  = 10 * time.Second
	retryFactor   = 10
)

var errSetAside = refusal.Conflict("table_set_aside", "A fault has stopped this table, so it did nothing. Stakes on it stand.")

func (t *Runner) isSetAside() bool { return t.fault != nil }

// isStuck reports whether the move that failed is still the next to be made. A void, for one, makes it needless.
func (t *Runner) isStuck() bool {
	return t.failedMove != nil && reflect.DeepEqual(t.failedMove, t.shared.state.Due().Move)
}

// noteFailure throws the state away, since the batch has changed it in memory and may not have been stored.
func (t *Runner) noteFailure(err error, took time.Duration) {
	t.shared = nil
	t.failures.Add(1)
	t.retryAt = time.Now().Add(min(max(retryFactor*took, shortestRetry), longestRetry))
	if errors.Is(err, store.ErrFenced) && t.Replaced != nil {
		t.Replaced(err)
	}
}

// load reads the state if it is not in memory, and reports whether it is there now.
func (t *Runner) load() bool {
	if t.shared != nil {
		return true
	}
	_, err := t.serve([]*request{newLoad()})
	if err != nil {
		t.setAside(err)
	}
	return err == nil
}

// catchUp makes the move that was due by then. The move gets a batch of its own, so that its failure refuses no request.
func (t *Runner) catchUp(by time.Time) {
	if !t.load() || !t.hasWork(by) {
		return
	}
	move, entries := t.shared.state.Due().Move, t.shared.entries
	b, err := t.serve([]*request{newTick(by)})
	if err == nil {
		return
	}
	t.failedMove = move
	t.setAside(err)
	// Readers stay connected through attempts that change nothing.
	if !t.load() || t.shared.entries != entries {
		t.dropReaders(b)
	}
}

// setAside logs a fault once, however often it is met again.
func (t *Runner) setAside(fault error) {
	if !t.isSetAside() || t.fault.Error() != fault.Error() {
		t.Log.Error("the table is set aside until it can go on, and its stakes stand", "error", fault)
	}
	t.fault = fault
	t.list()
}

func (t *Runner) bringBack() {
	t.Log.Info("the table goes on")
	t.fault, t.failedMove = nil, nil
}

// admitWhileSetAside refuses a player's command that came after the move that keeps failing was due. Otherwise a failing
// close would leave betting open.
func (b *batch) admitWhileSetAside(book *book, r *request) error {
	_, isPlayer := r.sender.Player()
	if isPlayer && b.table.isSetAside() && b.table.clock.dueBy(book.state, r.queued) != nil {
		return errSetAside
	}
	return nil
}

// dropReaders makes everyone start again whom a failed batch concerns. Its commit may have landed after all, and then they
// have missed its news.
func (t *Runner) dropReaders(failed *batch) {
	var drops []feed.Note
	if !t.spec.Game.Private {
		drops = append(drops, feed.Note{Drop: true})
	}
	for _, r := range failed.requests {
		if player, isPlayer := r.sender.Player(); isPlayer {
			drops = append(drops, feed.Note{Player: player, Drop: true})
		}
	}
	for s := range failed.concerned {
		drops = append(drops, feed.Note{Player: s.player, Drop: true})
	}
	t.send(drops...)
}

// answerFailed tells those who wait for a failed batch to try again. At a table that is set aside they would try in vain, so a
// command that surely was not stored gets a refusal there. One such is a void that meets the same fault as the payout.
func (t *Runner) answerFailed(b *batch) {
	unsaved := map[store.ReceiptKey]bool{}
	if t.isSetAside() && b.notSaved {
		for _, receipt := range b.writes.Receipts {
			unsaved[receipt.ReceiptKey] = true
		}
	}
	for _, r := range b.requests {
		if r.command != nil && unsaved[r.receiptKey()] {
			r.replies <- reply{err: errSetAside}
		} else {
			answerUnknown(r)
		}
	}
}

func answerUnknown(requests ...*request) {
	for _, r := range requests {
		if !r.isTick() {
			r.replies <- reply{err: r.unanswered()}
		}
	}
}
