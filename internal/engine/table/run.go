package table

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
)

func (t *Runner) run() {
	defer close(t.stopped)
	defer t.clearAlarm()
	intervals := time.NewTicker(crowdInterval)
	defer intervals.Stop()
	t.setAlarm()
	for {
		select {
		case <-t.stop:
			return
		case <-intervals.C:
			t.watchClock()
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
func (t *Runner) gather(first *request) (requests []*request, next *request) {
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

// watchClock makes the readers start again after a jump of the system's clock, since their countdowns go by the old time.
func (t *Runner) watchClock() {
	if t.clock.hasJumped() {
		t.list()
		t.send(feed.Note{Drop: true})
	}
}

// serveAndGoOn answers every request, whatever fails.
func (t *Runner) serveAndGoOn(requests []*request) {
	defer t.setAlarm()
	// After a failure, what fell due before a request was queued still comes first.
	if first := requests[0]; t.shared == nil || first.isTick() && t.isSetAside() {
		t.catchUp(first.queued)
		requests = slices.DeleteFunc(requests, (*request).isTick)
	}
	if t.shared == nil || len(requests) == 0 {
		answerUnknown(requests...)
		return
	}
	if b, err := t.serve(requests); err != nil {
		t.Log.Error("a batch failed, so the table goes back to what is stored", "error", err)
		t.dropReaders(b)
		t.answerFailed(b)
	}
}

// serve commits a batch and then tells everyone. If it fails, it has answered nobody, and the state must be loaded again.
func (t *Runner) serve(requests []*request) (*batch, error) {
	began := time.Now()
	b, err := t.commit(requests)
	if err != nil {
		t.noteFailure(err, time.Since(began))
		return b, err
	}
	t.shared = b.books[game.Place{Table: t.spec.ID}]
	if t.isSetAside() && (requests[0].isTick() || !t.isStuck()) {
		t.bringBack()
	}
	t.logIncidents(b.writes)
	t.tell(b)
	return b, nil
}

func (t *Runner) logIncidents(written store.Batch) {
	for _, i := range written.Incidents {
		line := t.Log.With("round", store.RoundID{Book: i.Book, Number: i.Round}, "by", i.Staff, "reason", i.Reason, "debts", i.Debts)
		for _, c := range written.Corrections {
			// A correction without a record is an adjustment, which concerns one player.
			if c.Round.Book == i.Book && c.Entry == i.Entry && !c.HasRecord() {
				line = line.With("player", c.Results[0].Player)
			}
		}
		line.Info(i.Kind)
	}
}

func (t *Runner) commit(requests []*request) (b *batch, err error) {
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
func (t *Runner) hasWork(by time.Time) bool {
	return t.shared == nil || t.clock.dueBy(t.shared.state, by) != nil
}

// setAlarm has a tick join the queue when the next move is due, or when it is time to try again after a failure.
func (t *Runner) setAlarm() {
	t.clearAlarm()
	var wait time.Duration
	if t.shared == nil || t.isSetAside() {
		wait = time.Until(t.retryAt)
	}
	if t.shared != nil {
		due := t.shared.state.Due()
		if due.Move == nil {
			return
		}
		wait = max(wait, time.Until(t.clock.deadline(due)))
	}
	// Unlike a player, the clock waits for room in a full queue, and so keeps its place in it.
	t.alarm = time.AfterFunc(wait, func() {
		select {
		case t.queue <- newTick(time.Now()):
		case <-t.stop:
		}
	})
}

func (t *Runner) clearAlarm() {
	if t.alarm != nil {
		t.alarm.Stop()
	}
}
