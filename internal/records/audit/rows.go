package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// backlog bounds the transfers and results that the replay can be ahead of their comparison.
const backlog = 50_000

// dueRows is what the replay says must be stored for one entry.
type dueRows struct {
	book      string
	entry     int64
	transfers []ledger.Transfer
	// round is nil unless the entry has ended one.
	round *store.Round
}

func (d dueRows) weight() int64 {
	rows := 1 + len(d.transfers)
	if d.round != nil {
		rows += len(d.round.Results)
	}
	return int64(min(rows, backlog))
}

// rowQueue takes the rows from the replay to their comparison, which runs beside it.
type rowQueue struct {
	// running ends when either side has failed.
	running context.Context
	due     chan dueRows
	room    *semaphore.Weighted
}

func newRowQueue(ctx context.Context) rowQueue {
	return rowQueue{running: ctx, due: make(chan dueRows, backlog/2), room: semaphore.NewWeighted(backlog)}
}

func (q rowQueue) add(due dueRows) error {
	if err := q.room.Acquire(q.running, due.weight()); err != nil {
		return err
	}
	select {
	case q.due <- due:
		return nil
	case <-q.running.Done():
		return q.running.Err()
	}
}

// checkRows compares the stored transfers, rounds and results with those of the replay, until the queue is closed.
func (a *audit) checkRows(queue rowQueue) {
	var unreadable string
	for due := range queue.due {
		if due.book != unreadable {
			if err := a.checkRowsOf(due); err != nil {
				a.found("%s cannot be replayed: entry %d: %v", due.book, due.entry, err)
				unreadable = due.book
			}
		}
		queue.room.Release(due.weight())
	}
}

func (a *audit) checkRowsOf(due dueRows) error {
	const query = `
		SELECT entry, ` + transferFields + ` FROM transfers
		WHERE book = ? AND entry BETWEEN ? AND ? ORDER BY entry, position LIMIT ?`
	stored, err := a.ahead.transfers.at(a.tx, due.book, due.entry, query, transferColumns)
	if err != nil {
		return err
	}
	a.checkTransfers(due.book, due.entry, stored, due.transfers)
	if due.round == nil {
		return nil
	}
	return a.checkRound(due.round)
}

func (a *audit) checkRound(due *store.Round) error {
	const query = `
		SELECT number, ended_at, void, record, terms FROM rounds JOIN terms ON hash = terms_hash
		WHERE book = ? AND number BETWEEN ? AND ? ORDER BY number LIMIT ?`
	found, err := a.ahead.rounds.at(a.tx, due.ID.Book, due.ID.Number, query, func(r *store.Round) []any {
		return []any{store.TimeColumn(&r.EndedAt), &r.Void, (*[]byte)(&r.Record), (*[]byte)(&r.Terms)}
	})
	if err != nil {
		return err
	}
	if len(found) == 0 {
		a.found("round %s has no record", due.ID)
		return nil
	}
	a.Rounds++
	stored := found[0]
	sameRecord := bytes.Equal(stored.Record, due.Record) && bytes.Equal(stored.Terms, due.Terms)
	if !sameRecord || stored.Void != due.Void || !stored.EndedAt.Equal(due.EndedAt) {
		a.found("round %s: its record differs from the replay", due.ID)
	}
	return a.checkResults(due)
}

// storedResult keeps its JSON as text, because encoding the replay's takes less time than decoding this.
type storedResult struct {
	ledger.Purse
	id           int64
	bets, detail string
}

func (r storedResult) is(due store.Result) bool {
	bets, err := json.Marshal(due.Bets)
	return err == nil && r.Purse == due.Purse && r.bets == string(bets) && r.detail == string(due.Detail)
}

func (a *audit) checkResults(due *store.Round) error {
	// This is the order of the table's index, so the database sorts nothing.
	const query = `
		SELECT round, id, player_id, denomination, bets, detail FROM results
		WHERE book = ? AND round BETWEEN ? AND ? AND correction = 0 ORDER BY round, correction, player_id LIMIT ?`
	stored, err := a.ahead.results.at(a.tx, due.ID.Book, due.ID.Number, query, func(r *storedResult) []any {
		return []any{&r.id, (*int64)(&r.Player), store.DenominationColumn(&r.Denomination), &r.bets, &r.detail}
	})
	if err != nil {
		return err
	}
	a.Results += int64(len(stored))
	slices.SortFunc(stored, func(x, y storedResult) int { return cmp.Compare(x.id, y.id) })
	if !slices.EqualFunc(stored, due.Results, storedResult.is) {
		a.found("round %s: the players' results differ from the replay", due.ID)
	}
	return nil
}
