package table

import (
	"sync"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// replica is a second copy of the state of the table's own book, which holds only what is committed. Queries read it, because the
// table's goroutine changes its own copy before the commit.
//
// Queries also keep it up to date: each applies the entries that have been committed since the query before. So a bet costs the
// table's goroutine only an append, and is applied here at most once, however many players look.
type replica struct {
	// mu makes the queries take turns. The table's goroutine never takes it. It is taken before [published.order].
	mu sync.Mutex
	// state is snapshot with the first applied entries of [committed.since].
	state    game.State
	snapshot *store.Snapshot
	applied  int
	// failed is set once a failure has been logged.
	failed bool
}

// follow brings the state up to a commit. It decodes every event anew, so the two copies share no memory.
func (r *replica) follow(g *game.Game, place game.Place, to *committed) (err error) {
	if r.snapshot != to.snapshot {
		if r.state, err = g.Load(place, to.snapshot.State); err != nil {
			return err
		}
		r.snapshot = to.snapshot
		r.applied = 0
	}
	for _, entry := range to.since[r.applied:] {
		event, err := g.DecodeEvent(game.JournalVersion, entry.Event, entry.Data)
		if err != nil {
			return err
		}
		r.state.Apply(game.Step{At: entry.At, By: entry.By, Event: event})
		r.applied++
	}
	return nil
}

// answerFromReplica answers a query about the table's own book, and reports whether it could.
func (l *loop) answerFromReplica(q query) bool {
	l.replica.mu.Lock()
	defer l.replica.mu.Unlock()
	return l.answerFromLatest(q)
}

// subscribeFromReplica is [loop.answerFromReplica] for the first message of a stream.
func (l *loop) subscribeFromReplica(s *subscription) bool {
	l.replica.mu.Lock()
	defer l.replica.mu.Unlock()
	// The replica may be far behind. It catches up first, so that the table's news is held up only for the last few entries.
	if l.readLatest(func(game.State) error { return nil }) == nil {
		return false
	}
	l.published.order.Lock()
	defer l.published.order.Unlock()
	return l.answerFromLatest(s)
}

func (l *loop) answerFromLatest(q query) bool {
	latest := l.readLatest(q.read)
	if latest == nil {
		return false
	}
	q.finish(l.tableOf(latest.status, latest.view))
	return true
}

// readLatest calls read with the state as of the latest commit, and returns that commit. It returns nil if none is published or
// the game fails. The caller must hold the replica's lock.
func (l *loop) readLatest(read func(game.State) error) *committed {
	latest := l.published.committed.Load()
	if latest == nil {
		return nil
	}
	r := &l.replica
	err := safely(func() error {
		if err := r.follow(l.game, l.ownPlace(), latest); err != nil {
			return err
		}
		return read(r.state)
	})
	if err == nil {
		return latest
	}
	// The state may be half changed, so the next query starts from the snapshot.
	r.snapshot = nil
	if !r.failed {
		r.failed = true
		l.Log.Error("a look could not be answered from the committed state, so it waits in the queue", "error", err)
	}
	return nil
}
