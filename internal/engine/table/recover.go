package table

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
)

// A book is recovered from its latest snapshot and the journal's entries after it. Recovery applies events, and decides nothing again.
//
// The snapshot is only a cache. If it is missing or cannot be decoded, the book is rebuilt from its whole journal, and the batch
// that needed it stores a new snapshot. A journal that cannot be replayed is a real fault.

// entriesPerRead is how many entries a rebuild replays in one transaction. A journal can have millions, and PostgreSQL's
// transactions have a time limit.
const entriesPerRead = 20_000

// noSnapshotError ends a load that has met books without a usable snapshot. Replaying them in the batch's transaction would keep
// the other tables from SQLite's one writer for as long as that takes.
type noSnapshotError struct{ books []bookToRebuild }

func (e *noSnapshotError) Error() string {
	return fmt.Sprintf("%d books have no usable snapshot", len(e.books))
}

type bookToRebuild struct {
	store.Book

	// why says what is wrong with the snapshot.
	why error
}

// rebuiltBook is the result of a rebuild: a book, or why its journal could not be replayed.
type rebuiltBook struct {
	book *step.Book
	err  error
}

// recoverBook returns the book at a place as it is stored. The mark is zero for a book that has never been written in.
func (ld *loader) recoverBook(place game.Place, mark store.Bookmark) (*step.Book, error) {
	g := ld.loaded.Table.Game
	if mark.Entries == 0 && mark.Snapshot.Entry == 0 {
		return step.NewBook(g, place), nil
	}
	if book := ld.recent.take(mark); book != nil {
		return book, nil
	}
	book, err := ld.startingPoint(place, mark)
	if err == nil && (book.Rebuilt || book.Entries != mark.Entries) {
		err = ld.tx.Replay(mark.Book, book.Entries, func(entry store.Entry) error { return replayEntry(g, book, entry) })
	}
	if err != nil {
		return nil, fmt.Errorf("recovering %s: %w", store.BookName(place), err)
	}
	return book, nil
}

// startingPoint returns a book as it was rebuilt for this batch, or else as its snapshot has it.
func (ld *loader) startingPoint(place game.Place, mark store.Bookmark) (*step.Book, error) {
	if rebuilt, found := ld.rebuilt[place]; found {
		return rebuilt.book, rebuilt.err
	}
	state, err := decodeSnapshot(ld.loaded.Table.Game, place, mark)
	if err != nil {
		return nil, &noSnapshotError{books: []bookToRebuild{{Book: mark.Book, why: err}}}
	}
	return &step.Book{Name: store.BookName(place), Place: place, State: state, Entries: mark.Snapshot.Entry}, nil
}

func decodeSnapshot(g *game.Game, place game.Place, mark store.Bookmark) (state game.State, err error) {
	// The panic's own text is left out, since a snapshot holds secrets.
	defer func() {
		if recover() != nil {
			err = errors.New("the snapshot cannot be read")
		}
	}()
	switch {
	case mark.Damage != nil:
		return nil, mark.Damage
	case len(mark.Snapshot.State) == 0:
		return nil, errors.New("there is no snapshot")
	}
	return g.Load(place, mark.Snapshot.State)
}

func replayEntry(g *game.Game, book *step.Book, entry store.Entry) (err error) {
	// A game may assume that its events come in a possible order, and those of a damaged journal do not.
	defer func() {
		if recover() != nil {
			err = errors.New("the journal's events are in an impossible order")
		}
	}()
	if err := entry.ApplyTo(book.State, g); err != nil {
		return err
	}
	book.Entries = entry.Number
	return nil
}

// rebuild replays a book's whole journal, in read-only transactions. It can be called from any goroutine.
func (l *loop) rebuild(stored bookToRebuild, setAside bool) rebuiltBook {
	book := step.NewBook(l.game, stored.Place)
	book.Rebuilt = true
	log := l.Log.With("book", book.Name, "entries", stored.Entries)
	// A table that is set aside comes back here every few seconds, and has logged its fault already.
	if !setAside {
		log.Info("a game is being rebuilt from its journal", "why", stored.why)
	}
	began := time.Now()
	for book.Entries < stored.Entries {
		until := min(book.Entries+entriesPerRead, stored.Entries)
		err := l.lease.Read(context.Background(), func(tx *store.Tx) error { return replayUntil(tx, l.game, book, stored.Book, until) })
		if err != nil {
			return rebuiltBook{err: err}
		}
	}
	log.Info("a game has been rebuilt from its journal", "took", time.Since(began).Round(time.Millisecond))
	return rebuiltBook{book: book}
}

// replayUntil applies a book's next entries, up to and including the one numbered until.
func replayUntil(tx *store.Tx, g *game.Game, book *step.Book, stored store.Book, until int64) error {
	errFarEnough := errors.New("far enough")
	err := tx.Replay(stored, book.Entries, func(entry store.Entry) error {
		if err := replayEntry(g, book, entry); err != nil {
			return err
		}
		if entry.Number == until {
			return errFarEnough
		}
		return nil
	})
	if errors.Is(err, errFarEnough) {
		return nil
	}
	return err
}
