package step

import (
	"encoding/json"
	"errors"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// writtenBook is a book that the batch must save.
type writtenBook struct {
	Change

	needsSnapshot bool
}

// write marks a book for saving. It must be called before the book's count of entries goes up.
func (s *step) write(book *Book) *writtenBook {
	written := s.writtenBy[book]
	if written == nil {
		// A player's book is read again for every request, so it gets a snapshot after every change.
		written = &writtenBook{Change: Change{Book: book, After: book.Entries}, needsSnapshot: book.Place.Player != 0}
		s.writtenBy[book] = written
		s.written = append(s.written, written)
	}
	return written
}

// record adds the rows for an event that has been applied: its journal entry, and what history and the reports keep of it.
func (s *step) record(book *Book, happened game.Step, outcome *game.Outcome, transfers []ledger.Transfer) error {
	name, data, err := s.Table.Game.EncodeEvent(happened.Event)
	if err != nil {
		return err
	}
	s.write(book)
	book.Entries++
	entry := store.Entry{
		Book: book.Name, Number: book.Entries, At: happened.At, By: happened.By, Event: name, Data: data, Transfers: transfers,
	}
	rows := &s.ready.Store
	rows.Entries = append(rows.Entries, entry)
	rows.Turnover.AddAll(book.Place.Table, s.Calendar.DateOf(entry.At), outcome.Turnover)
	if outcome.Disclosure.Text != "" {
		rows.Disclosures = append(rows.Disclosures, store.Disclosure{Disclosure: outcome.Disclosure, Book: book.Name})
	}
	if outcome.Prize.Player != 0 {
		rows.Prizes = append(rows.Prizes, store.Prize{Prize: outcome.Prize, Book: book.Name, Entry: entry.Number, At: entry.At})
	}
	if outcome.Incident.Kind != "" {
		rows.Incidents = append(rows.Incidents, store.NewIncident(entry, outcome.Incident))
	}
	return errors.Join(s.recordRound(entry, outcome.Ended), s.recordCorrection(entry, outcome.Correction))
}

func (s *step) recordRound(entry store.Entry, ended *game.EndedRound) error {
	if ended == nil {
		return nil
	}
	round, err := store.NewRound(entry.Book, entry.At, ended, s.balance)
	round.Entry = entry.Number
	s.ready.Store.Rounds = append(s.ready.Store.Rounds, round)
	for _, result := range round.Results {
		if len(result.Bets) > 0 {
			s.LastBets[store.Seat{Book: entry.Book, Player: result.Player}] = result.Bets
		}
	}
	return err
}

func (s *step) recordCorrection(entry store.Entry, made *game.Correction) error {
	if made == nil {
		return nil
	}
	correction, err := store.NewCorrection(entry, made, s.balance)
	s.ready.Store.Corrections = append(s.ready.Store.Corrections, correction)
	return err
}

// closeBooks adds each written book's row, and its snapshot if one is due. A table's own book gets a snapshot when a round has
// begun, so that a recovery has little to replay. The state is smallest then, and nobody is waiting to be paid.
func (s *step) closeBooks() error {
	rows := &s.ready.Store
	for _, written := range s.written {
		book := written.Book
		rows.Books = append(rows.Books, store.Book{
			Place: book.Place, Game: s.Table.Game.Name, Entries: book.Entries, Busy: book.State.Status().Busy,
		})
		if book.Entries != written.After {
			s.ready.Tell.Changes = append(s.ready.Tell.Changes, written.Change)
		}
		if !written.needsSnapshot {
			continue
		}
		snapshot, err := book.Snapshot()
		if err != nil {
			return err
		}
		rows.Snapshots = append(rows.Snapshots, snapshot)
		book.largeSnapshotAt = 0
		if len(snapshot.State) > largeSnapshot {
			book.largeSnapshotAt = snapshot.Entry
		}
	}
	return nil
}

// Thousands of stakes can stay on a table for many rounds. Writing them all out again costs more than replaying a few rounds in which
// little has happened, so a snapshot of over largeSnapshot bytes is kept for the next entriesPerLargeSnapshot entries.
const (
	largeSnapshot           = 32 << 10
	entriesPerLargeSnapshot = 100
)

func (b *Book) hasFreshLargeSnapshot() bool {
	return b.largeSnapshotAt > 0 && b.Entries < b.largeSnapshotAt+entriesPerLargeSnapshot
}

// Snapshot encodes the book's state as it is now.
func (b *Book) Snapshot() (store.Snapshot, error) {
	state, err := json.Marshal(b.State)
	return store.Snapshot{Book: b.Name, Entry: b.Entries, State: state}, err
}
