package store

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
)

// journalVersion is written with every entry and snapshot. It goes up when older programs could not read them.
const journalVersion = 1

// Book is one game state and its journal: a shared table, or one player's part of a private table.
type Book struct {
	game.Place

	Game string
	// Entries is the number of the last entry.
	Entries int64
	// Busy is [game.Status.Busy] after that entry.
	Busy bool
}

// BookName returns the name of the book that is kept at a place.
func BookName(place game.Place) string {
	if place.Player == 0 {
		return place.Table
	}
	return fmt.Sprintf("%s.%d", place.Table, place.Player)
}

// Snapshot is a book's state after one of its entries. The zero value is the state before the first.
type Snapshot struct {
	Book  string
	Entry int64
	State []byte
}

// Entry is one step in a book's journal.
type Entry struct {
	Book   string
	Number int64
	At     time.Time
	By     game.Sender
	Event  string
	Data   []byte
	// Transfers is filled in for writing only. [Tx.Transfers] reads them.
	Transfers []ledger.Transfer
}

// Step decodes the entry.
func (e Entry) Step(g *game.Game) (game.Step, error) {
	event, err := g.DecodeEvent(e.Event, e.Data)
	return game.Step{At: e.At, By: e.By, Event: event}, err
}

const selectBooks = `SELECT table_id, player_id, game, entries, busy FROM books `

func bookColumns(b *Book) []any { return []any{&b.Table, &b.Player, &b.Game, &b.Entries, &b.Busy} }

// Book returns the book with that name.
func (tx *Tx) Book(name string) (b Book, err error) {
	err = tx.one(selectBooks+`WHERE name = ?`, []any{name}, bookColumns(&b)...)
	return b, err
}

// Tables returns one book for each table that was ever played, which is busy if any of the table's books is.
func (tx *Tx) Tables() ([]Book, error) {
	return list(tx, `SELECT table_id, 0, game, 0, max(busy) FROM books GROUP BY table_id, game`, nil, bookColumns)
}

// Snapshot returns a book's latest snapshot.
func (tx *Tx) Snapshot(book string) (Snapshot, error) {
	s := Snapshot{Book: book}
	version := journalVersion
	err := tx.one(`SELECT entry, version, state FROM snapshots WHERE book = ?`, []any{book}, &s.Entry, &version, &s.State)
	return s, cmp.Or(ignoreNotFound(err), checkVersion(version))
}

// Replay calls visit with each entry of book that follows the entry after, up to and including the book's last.
func (tx *Tx) Replay(book Book, after int64, visit func(Entry) error) error {
	const query = `
		SELECT version, entry, at, sender_role, sender_id, sender_name, event, data
		FROM journal WHERE book = ? AND entry > ? ORDER BY entry`
	e := Entry{Book: BookName(book.Place)}
	var version int
	columns := []any{&version, &e.Number, timeColumn{&e.At}, &e.By.Role, &e.By.ID, &e.By.Name, &e.Event, &e.Data}
	err := tx.each(query, []any{e.Book, after}, columns, func() error {
		if after++; e.Number != after {
			return fmt.Errorf("entry %d is missing from the journal", after)
		}
		if err := checkVersion(version); err != nil {
			return err
		}
		if err := visit(e); err != nil {
			return fmt.Errorf("entry %d (%s): %w", e.Number, e.Event, err)
		}
		return nil
	})
	if err == nil && after != book.Entries {
		return fmt.Errorf("the journal ends at entry %d instead of %d", after, book.Entries)
	}
	return err
}

func checkVersion(version int) error {
	if version != journalVersion {
		return fmt.Errorf("the journal has version %d, and this Sabot reads version %d", version, journalVersion)
	}
	return nil
}
