package table

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/store"
)

func (t *Owned) run() {
	defer close(t.stopped)
	defer t.clearAlarm()
	intervals := time.NewTicker(crowdInterval)
	defer intervals.Stop()
	t.setAlarm(0)
	for {
		select {
		case <-t.stop:
			return
		case <-intervals.C:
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

// gather takes what is waiting behind first, up to a request that must start the next batch.
func (t *Owned) gather(first *request) (requests []*request, next *request) {
	requests = []*request{first}
	for len(requests) < t.LargestBatch {
		select {
		case r := <-t.queue:
			if r.startsBatch() {
				return requests, r
			}
			requests = append(requests, r)
		default:
			return requests, nil
		}
	}
	return requests, nil
}

func (t *Owned) serveAndGoOn(requests []*request) {
	// After a failure, what fell due before a command was queued still comes first.
	if t.shared == nil && !requests[0].isTick() {
		requests = slices.Insert(requests, 0, newTick(requests[0].queued))
	}
	b, err := t.serve(requests)
	if err == nil {
		t.setAlarm(0)
		return
	}
	t.Log.Error("a batch failed, so the table goes back to what is stored", "error", err)
	t.shared = nil
	if errors.Is(err, store.ErrFenced) && t.Replaced != nil {
		t.Replaced(err)
	}
	// The commit may have landed after all, and then the readers have missed its news.
	var drops []feed.Note
	if !t.spec.Game.Private {
		drops = append(drops, feed.Note{Drop: true})
	}
	for _, r := range requests {
		if player, isPlayer := r.sender.Player(); isPlayer {
			drops = append(drops, feed.Note{Player: player, Drop: true})
		}
	}
	for s := range b.concerned {
		drops = append(drops, feed.Note{Player: s.player, Drop: true})
	}
	t.send(drops...)
	for _, r := range requests {
		if !r.isTick() {
			r.replies <- reply{err: r.unanswered()}
		}
	}
	t.setAlarm(retryInterval)
}

// serve commits a batch and then tells everyone. If it fails, it has answered nobody.
func (t *Owned) serve(requests []*request) (*batch, error) {
	b, err := t.commit(requests)
	if err != nil {
		return b, err
	}
	t.tell(b)
	for _, i := range b.writes.Incidents {
		t.Log.Info(i.Kind, "round", store.RoundID{Book: i.Book, Number: i.Round}, "by", i.Staff, "reason", i.Reason, "debts", i.Debts)
	}
	return b, nil
}

func (t *Owned) commit(requests []*request) (b *batch, err error) {
	// A game's bug must not take the other tables with it.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	b = newBatch(t, requests)
	acts := func(r *request) bool { return r.command != nil || r.isTick() && t.hasWork(r.queued) }
	writes := t.shared == nil || slices.ContainsFunc(requests, acts)
	// Looks at private states leave the writer alone, unless one of the states is new or its settings have changed.
	if !writes && t.spec.Game.Private {
		if err := t.lease.Read(context.Background(), b.run); err != nil {
			return b, err
		}
		writes = len(b.changed) > 0
	}
	if writes {
		b = newBatch(t, requests)
		if err := t.lease.Write(context.Background(), b.runAndSave); err != nil {
			return b, err
		}
	}
	return b, b.prepareNews()
}

// hasWork reports whether the table must be read, or has a move due by then.
func (t *Owned) hasWork(by time.Time) bool {
	return t.shared == nil || t.shared.dueBy(by) != nil
}

// setAlarm has a tick join the queue when the next move is due, and no sooner than after atLeast.
func (t *Owned) setAlarm(atLeast time.Duration) {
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

func (t *Owned) clearAlarm() {
	if t.alarm != nil {
		t.alarm.Stop()
	}
}
