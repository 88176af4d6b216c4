package table

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

func (t *Table) run() {
	defer close(t.stopped)
	defer t.clearAlarm()
	crowd := time.NewTicker(crowdInterval)
	defer crowd.Stop()
	t.setAlarm(0)
	for {
		select {
		case <-t.stop:
			return
		case <-crowd.C:
			t.announceCrowd()
		case first := <-t.queue:
			for first != nil {
				var requests []*request
				requests, first = t.gather(first)
				t.serveAndGoOn(requests)
			}
		}
	}
}

// gather takes what is waiting behind first. A tick ends the batch and starts the next, since what it will fire
// must be known before the accounts are read.
func (t *Table) gather(first *request) (requests []*request, tick *request) {
	requests = []*request{first}
	for len(requests) < largestBatch {
		select {
		case r := <-t.queue:
			if r.isTick() {
				return requests, r
			}
			requests = append(requests, r)
		default:
			return requests, nil
		}
	}
	return requests, nil
}

func (t *Table) serveAndGoOn(requests []*request) {
	// After a failure, what fell due before a command was queued still comes first.
	if t.shared == nil && !requests[0].isTick() {
		requests = slices.Insert(requests, 0, newTick(requests[0].queued))
	}
	err := t.serve(requests)
	if err == nil {
		t.setAlarm(0)
		return
	}
	t.Log.Error("a batch failed, so the table goes back to what is stored", "error", err)
	t.shared = nil
	// The commit may have landed after all, and then the readers have missed its news.
	if !t.spec.Game.Private {
		t.Hub.DropAll(t.spec.ID)
	}
	for _, r := range requests {
		if player, isPlayer := r.sender.Player(); isPlayer {
			t.Hub.Drop(t.spec.ID, player)
		}
		if !r.isTick() {
			r.replies <- reply{err: r.unanswered()}
		}
	}
	t.setAlarm(retryInterval)
}

// serve commits a batch and then tells everyone. If it fails, it has answered nobody.
func (t *Table) serve(requests []*request) error {
	b := newBatch(t, requests)
	if err := t.commit(b); err != nil {
		return err
	}
	t.tell(b)
	return nil
}

func (t *Table) commit(b *batch) (err error) {
	// A game's bug must not take the other tables with it.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	// A look at a private state must read it, and the first one also writes its commitment.
	writes := func(r *request) bool {
		return r.command != nil || r.isTick() && t.hasWork(r.queued) || b.bookOf(r) == nil
	}
	if t.shared == nil || slices.ContainsFunc(b.requests, writes) {
		if err := t.Store.Write(context.Background(), b.run); err != nil {
			return err
		}
	}
	return b.prepareNews()
}

// hasWork reports whether the table must be read, or has a move due by then.
func (t *Table) hasWork(by time.Time) bool {
	return t.shared == nil || t.shared.dueBy(by) != nil
}

// setAlarm has a tick join the queue when the next move is due, and no sooner than after atLeast.
func (t *Table) setAlarm(atLeast time.Duration) {
	t.clearAlarm()
	wait := atLeast
	if t.shared != nil {
		move, at := t.shared.state.Due()
		if move == nil {
			return
		}
		wait = max(wait, at.Sub(store.Now()))
	}
	// Unlike a player, the clock waits for room in a full queue, and so keeps its place in it.
	t.alarm = time.AfterFunc(wait, func() {
		select {
		case t.queue <- newTick(store.Now()):
		case <-t.stop:
		}
	})
}

func (t *Table) clearAlarm() {
	if t.alarm != nil {
		t.alarm.Stop()
	}
}
