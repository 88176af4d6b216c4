package table

import (
	"errors"
	"reflect"
	"time"

	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
)

// A table is set aside while it cannot load its state, or cannot commit a move that is due. It then takes no bets and keeps
// trying. As long as the state can be loaded, it still answers looks and staff commands, such as pause and void. A table is also
// set aside while a human dealer's move cannot be stored: see dealer_fault.go.

const (
	// The wait before the next attempt is a multiple of what the last one took, within these bounds. So a large table that keeps
	// failing leaves most of the database's time to the others.
	shortestRetry = time.Second
	longestRetry  = 10 * time.Second
	retryFactor   = 10
)

func (l *loop) isSetAside() bool { return l.fault != nil }

// isStuck reports whether the move that failed is still the next one to make. After a void, for example, it no longer is.
func (l *loop) isStuck() bool {
	return l.failedMove != nil && reflect.DeepEqual(l.failedMove, l.book.State.Due().Move)
}

// noteFailure throws the state away, since the batch has changed it in memory. It withdraws the committed state as well, because
// a commit that reports an error may have become durable even so.
func (l *loop) noteFailure(err error, took time.Duration) {
	l.book = nil
	l.published.withdraw()
	l.failures.Add(1)
	l.retryAt = time.Now().Add(min(max(retryFactor*took, shortestRetry), longestRetry))
	if errors.Is(err, store.ErrFenced) && l.Replaced != nil {
		l.Replaced(err)
	}
}

// noteSuccess lets a table that is set aside go on, if a batch has made the move that failed or has made it needless.
func (l *loop) noteSuccess(b *batch) {
	if l.dealerFault != nil && l.dealerFault.isOverAfter(b) {
		l.dealerFault = nil
	}
	if l.isSetAside() && !l.isDealerStuck() && (isTick(b.requests[0]) || !l.isStuck()) {
		l.Log.Info("the table goes on")
		l.fault = nil
		l.failedMove = nil
	}
}

// ensureLoaded reads the table's own book if it is not in memory, and reports whether it is there now.
func (l *loop) ensureLoaded() bool {
	if l.book != nil {
		return true
	}
	err := l.runBatch(&batch{requests: []request{reload{}}})
	if err != nil {
		l.setAside(err)
	}
	return err == nil
}

// catchUp makes the move that was due by a moment. The move gets a batch of its own, so that its failure refuses no request.
func (l *loop) catchUp(by time.Time) {
	if !l.ensureLoaded() || !l.hasWork(by) {
		return
	}
	move, entries := l.book.State.Due().Move, l.book.Entries
	b := &batch{requests: []request{tick{queued: by}}}
	err := l.runBatch(b)
	if err == nil {
		return
	}
	l.failedMove = move
	l.setAside(err)
	// Readers stay connected through attempts that change nothing.
	if !l.ensureLoaded() || l.book.Entries != entries {
		l.dropReaders(b)
	}
}

// setAside logs a fault once, however often it is met again.
func (l *loop) setAside(fault error) {
	if !l.isSetAside() || l.fault.Error() != fault.Error() {
		l.Log.Error("the table is set aside until it can go on, and its stakes stand", "error", fault)
	}
	l.fault = fault
	l.republish()
}

// dropReaders makes everyone whom a failed batch concerns start again. Its commit may have become durable after all, and then they
// have missed its news.
func (l *loop) dropReaders(failed *batch) {
	drops := l.runner.dropsAfterFailure()
	for _, r := range failed.requests {
		if player, isPlayer := r.sender().Player(); isPlayer {
			drops = append(drops, feed.Note{Player: player, Drop: true})
		}
	}
	for _, seat := range failed.ready.Tell.Seats {
		drops = append(drops, feed.Note{Player: seat.Player, Drop: true})
	}
	l.send(drops...)
}

// answerFailed tells those who wait for a failed batch to try again. At a table that is set aside they would try in vain, so a
// command that certainly was not stored gets a refusal there. An example is a void that meets the same fault as the payout did.
func (l *loop) answerFailed(failed *batch) {
	unsaved := failed.unsavedReceipts()
	for i, r := range failed.requests {
		if l.isSetAside() && len(unsaved) > 0 && unsaved[failed.ready.Answers[i].Receipt] {
			r.answer(step.ErrSetAside)
		} else {
			r.answer(unanswered(r))
		}
	}
}
