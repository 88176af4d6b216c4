package table

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// published is what the table's goroutine shows to all other goroutines.
type published struct {
	// order is held while the table replaces committed and sends the news of that change, and while a stream gets its first message.
	// So that message includes all the news that has been sent, and none that is still to come. Nothing waits for I/O under it.
	order sync.Mutex
	// committed is nil while the table cannot be sure what is stored: after a failed commit, and once it has stopped.
	committed atomic.Pointer[committed]
	// listing is never nil. While committed is, it keeps the status that the table last had.
	listing atomic.Pointer[wire.Listing]
	// isBetweenRounds is for [Runner.IsBetweenRounds].
	isBetweenRounds atomic.Bool
}

// withdraw sends queries to the queue until the next batch is published.
func (p *published) withdraw() {
	p.order.Lock()
	defer p.order.Unlock()
	p.committed.Store(nil)
}

// committed is the table's own book as of one commit. It is never changed once it is published.
type committed struct {
	status wire.Status
	view   bookView
	// snapshot and the entries since give the state, from which the [replica] is made. The list starts anew with each stored snapshot,
	// so it holds a round or little more. At a solo table it grows by one entry for each pause and resume.
	snapshot *store.Snapshot
	since    []store.Entry
}

// committedAfter returns the table's own book after a batch, apart from its status. Before is nil if the batch has loaded the book.
func committedAfter(b *batch, before *committed) (after committed, err error) {
	if before != nil && before.view.seq == b.book.Entries {
		return *before, nil
	}
	var previous bookView
	if before != nil {
		previous = before.view
	}
	if after.view, err = encodeBook(b.book, previous); err != nil {
		return after, err
	}
	rows := &b.ready.Store
	switch i := slices.IndexFunc(rows.Snapshots, func(s store.Snapshot) bool { return s.Book == b.book.Name }); {
	case i >= 0:
		after.snapshot = new(rows.Snapshots[i])
	case before == nil:
		snapshot, err := b.book.Snapshot()
		after.snapshot = &snapshot
		return after, err
	default:
		after.snapshot = before.snapshot
		// This appends in place. Readers of before are safe, because they never look beyond its length.
		after.since = appendEntriesOf(b.book, before.since, rows.Entries)
	}
	return after, nil
}

// appendEntriesOf appends those entries that belong to a book. It leaves out their transfers, which a replica has no use for.
func appendEntriesOf(book *step.Book, to, entries []store.Entry) []store.Entry {
	for _, entry := range entries {
		if entry.Book == book.Name {
			entry.Transfers = nil
			to = append(to, entry)
		}
	}
	return to
}

func (l *loop) IsBetweenRounds() bool { return l.published.isBetweenRounds.Load() }

func (l *loop) Listing() wire.Listing {
	listing := *l.published.listing.Load()
	listing.Players = l.Hub.Players(l.id)
	return listing
}

// tableOf returns a look at a book, without any player's own view. It can be called from any goroutine.
func (l *loop) tableOf(status wire.Status, view bookView) wire.Table {
	table := wire.Table{Listing: l.Listing(), Now: l.clock.Now(), Seq: view.seq, Rules: view.rules, View: view.fields}
	table.Status = status
	table.LobbySummary = view.summary
	return table
}

// statusOf returns a book's status as the game has it.
func statusOf(book *step.Book) wire.Status {
	status := book.State.Status()
	return wire.Status{
		Round: book.Round().String(), Phase: status.Phase, ClosesAt: status.ClosesAt,
		Automatic: status.Automatic, Dealer: status.Dealer, Floor: status.Floor,
	}
}

// atTable completes the status of a player's book with what only the table's own book knows.
func atTable(player, table wire.Status) wire.Status {
	player.Floor = table.Floor
	player.SetAside = table.SetAside
	return player
}
