package table

import (
	"bytes"
	"time"

	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// A player's book stays in memory for one to two times keepRecent after their last request.
	keepRecent = 15 * time.Second
	// mostRecent makes the books leave sooner when that many have been used in one such period.
	mostRecent = 10_000
)

// recentBooks has the books of the players who are playing at a solo table, so that a batch need not decode the snapshots which an
// earlier one has just stored. It belongs to the table's goroutine.
type recentBooks struct {
	newer, older map[string]recentBook
	// since is when newer was begun.
	since time.Time
}

// recentBook is a book, and the snapshot of it that was committed.
type recentBook struct {
	*step.Book
	snapshot []byte
}

// take removes a book, and returns it if it is exactly what is stored. A batch changes its books in place, so they come back only if
// it is committed.
func (r *recentBooks) take(stored store.Bookmark) *step.Book {
	name := stored.Snapshot.Book
	kept, isKept := r.newer[name]
	if !isKept {
		kept, isKept = r.older[name]
	}
	delete(r.newer, name)
	delete(r.older, name)
	if !isKept || stored.Damage != nil || kept.Entries != stored.Entries || !bytes.Equal(kept.snapshot, stored.Snapshot.State) {
		return nil
	}
	return kept.Book
}

// keep takes the players' books that a committed batch has changed.
func (r *recentBooks) keep(ready *step.Ready) {
	snapshots := make(map[string][]byte, len(ready.Store.Snapshots))
	for _, snapshot := range ready.Store.Snapshots {
		snapshots[snapshot.Book] = snapshot.State
	}
	if r.newer == nil {
		r.newer = map[string]recentBook{}
	}
	for _, change := range ready.Tell.Changes {
		if book := change.Book; book.Place.Player != 0 {
			r.newer[book.Name] = recentBook{book, snapshots[book.Name]}
		}
	}
}

// forgetOld must be called regularly.
func (r *recentBooks) forgetOld(now time.Time) {
	if now.Sub(r.since) >= keepRecent || len(r.newer) >= mostRecent {
		*r = recentBooks{older: r.newer, since: now}
	}
}
