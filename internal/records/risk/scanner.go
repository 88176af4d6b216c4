package risk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const (
	progressName  = "risk"
	resultsAtOnce = 20_000
	// oldestRaised keeps the first scan after an upgrade from filling the queue with what is long past.
	oldestRaised = 7 * 24 * time.Hour
)

// Scanner has a [Watch] follow the stored rounds. Every node of a cluster has one, and each round is counted once.
type Scanner struct {
	Store *store.Store
	Queue Queue
	// LargeWin and LargeStake are the watch's.
	LargeWin, LargeStake money.Amount
	// ConfigOf returns the config of a table's setup, or nil if there is no such table.
	ConfigOf func(table string) any

	mu sync.Mutex
}

// Scan follows all rounds that have ended since the last scan, and raises the alerts that they lead to.
func (s *Scanner) Scan(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scan(ctx)
}

// CatchUp is [Scanner.Scan] for someone who is waiting. It gives up after a few seconds, or if a scan is running, and then reports false.
func (s *Scanner) CatchUp(ctx context.Context) bool {
	if !s.mu.TryLock() {
		return false
	}
	defer s.mu.Unlock()
	ctx, stop := context.WithTimeout(ctx, 3*time.Second)
	defer stop()
	return s.scan(ctx) == nil
}

func (s *Scanner) scan(ctx context.Context) error {
	last, err := s.Store.LastFinalResult(ctx)
	for hasMore := true; err == nil && hasMore; {
		hasMore, err = s.scanSome(ctx, last)
	}
	return err
}

// scanSome does its work in a reading transaction, so that the tables do not wait for it. It stores the result only if no other node
// has got further meanwhile.
func (s *Scanner) scanSome(ctx context.Context, last int64) (hasMore bool, _ error) {
	w := NewWatch(s.LargeWin, s.LargeStake)
	var after, until int64
	err := s.Store.Read(ctx, func(tx *store.Tx) (err error) {
		if after, err = tx.Progress(progressName); err != nil {
			return err
		}
		if err := tx.One(`SELECT coalesce(max(id), 0) FROM results`, nil, &until); err != nil {
			return err
		}
		last = min(last, until)
		until = min(last, after+resultsAtOnce)
		return s.follow(tx, w, after, until)
	})
	if err != nil || until <= after {
		return false, err
	}
	memory, err := w.encode()
	if err != nil {
		return false, err
	}
	return until < last, s.Store.Write(ctx, func(tx *store.Tx) error {
		if reached, err := tx.Progress(progressName); err != nil || reached != after {
			return err
		}
		return errors.Join(memory.save(tx), s.raise(tx, w.Findings), tx.SetProgress(progressName, until))
	})
}

// follow has the watch follow the rounds that have a result with an id in a range.
func (s *Scanner) follow(tx *store.Tx, w *Watch, after, until int64) error {
	spans, err := spansOf(tx, after, until)
	if err != nil {
		return err
	}
	if err := w.recallBooks(tx, spans); err != nil {
		return err
	}
	rounds, err := s.readRounds(tx, w.unseenOf(spans))
	if err != nil {
		return err
	}
	if err := w.recallFor(tx, rounds); err != nil {
		return err
	}
	for _, r := range rounds {
		w.Follow(r)
	}
	return nil
}

// raise also writes each large win and stake into the audit log, where it cannot be dismissed.
func (s *Scanner) raise(tx *store.Tx, findings []Finding) error {
	for _, f := range slices.DeleteFunc(findings, func(f Finding) bool { return time.Since(f.At) > oldestRaised }) {
		if err := s.Queue.Raise(tx, f); err != nil {
			return err
		}
		if f.Kind != LargeWin && f.Kind != LargeStake {
			continue
		}
		subject := fmt.Sprintf("round %s, %s", f.Evidence[0].Round, f.Subject)
		if err := tx.Log(store.AuditEntry{Actor: store.TheServer, Action: string(f.Kind), Subject: subject, Detail: f.Summary}); err != nil {
			return err
		}
	}
	return nil
}
