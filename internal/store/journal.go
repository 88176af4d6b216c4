package store

import (
	"database/sql"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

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
	// Transfers is filled in for writing only.
	Transfers []ledger.Transfer

	version int
}

// Step decodes the entry.
func (e Entry) Step(g *game.Game) (game.Step, error) {
	event, err := g.DecodeEvent(e.version, e.Event, e.Data)
	return game.Step{At: e.At, By: e.By, Event: event}, err
}

// ApplyTo decodes the entry, and applies it to a state without checking it.
func (e Entry) ApplyTo(state game.State, g *game.Game) error {
	step, err := e.Step(g)
	if err == nil {
		state.Apply(step)
	}
	return err
}

const selectBooks = `SELECT table_id, player_id, game, entries, busy FROM books `

func bookColumns(b *Book) []any { return []any{&b.Table, &b.Player, &b.Game, &b.Entries, &b.Busy} }

// Book returns the book with that name.
func (tx *Tx) Book(name string) (b Book, err error) {
	err = tx.One(selectBooks+`WHERE name = ?`, []any{name}, bookColumns(&b)...)
	return b, err
}

// Bookmark is a book and its latest snapshot.
type Bookmark struct {
	Book

	Snapshot Snapshot
	// Damage says why the snapshot cannot be used, or is nil.
	Damage error
}

// Bookmarks returns those of the books with these names that have been written in.
func (tx *Tx) Bookmarks(names ...string) (map[string]Bookmark, error) {
	const query = `
		SELECT name, table_id, player_id, game, entries, busy, coalesce(entry, 0), version, state
		FROM bulk_rows CROSS JOIN books LEFT JOIN snapshots ON book = name WHERE name = asked`
	asked := NewBulkRows(len(names), "asked TEXT")
	for _, name := range names {
		asked.Add(name)
	}
	marks := make(map[string]Bookmark, len(names))
	var m Bookmark
	var version sql.Null[int]
	columns := slices.Concat([]any{&m.Snapshot.Book}, bookColumns(&m.Book), []any{&m.Snapshot.Entry, &version, &m.Snapshot.State})
	err := tx.EachWith(asked, query, columns, func() error {
		m.Snapshot.State, m.Damage = tx.Unseal(m.Snapshot.State, SealedAt{m.Snapshot.Book, m.Snapshot.Entry})
		if version.V > game.JournalVersion {
			m.Damage = fmt.Errorf("the journal has version %d, and this Sabot reads the versions 1 to %d", version.V, game.JournalVersion)
		}
		marks[m.Snapshot.Book] = m
		return nil
	})
	return marks, err
}

func (tx *Tx) saveBooks(books []Book) error {
	rows := NewBulkRows(len(books), "name TEXT, table_id TEXT, player_id BIGINT, game TEXT, entries BIGINT, busy BIGINT")
	for _, b := range books {
		rows.Add(BookName(b.Place), b.Table, b.Player, b.Game, b.Entries, b.Busy)
	}
	return tx.Insert("books", rows, `ON CONFLICT (name) DO UPDATE SET entries = excluded.entries, busy = excluded.busy`)
}

func (tx *Tx) saveSnapshots(snapshots []Snapshot) error {
	rows := NewBulkRows(len(snapshots), "book TEXT, entry BIGINT, version BIGINT, state TEXT")
	for _, s := range snapshots {
		rows.Add(s.Book, s.Entry, game.JournalVersion, tx.Seal(s.State, SealedAt{s.Book, s.Entry}))
	}
	const replace = `ON CONFLICT (book) DO UPDATE SET entry = excluded.entry, version = excluded.version, state = excluded.state`
	return tx.Insert("snapshots", rows, replace)
}

// Tables returns one book for each table that was ever played, which is busy if any of the table's books is.
func (tx *Tx) Tables() ([]Book, error) {
	return List(tx, `SELECT table_id, 0, game, 0, max(busy) FROM books WHERE player_id = 0 OR busy = 1 GROUP BY table_id, game`,
		nil, bookColumns)
}

func (tx *Tx) saveEntries(entries []Entry) error {
	rows := NewBulkRows(len(entries), "book TEXT, entry BIGINT, version BIGINT, at BIGINT, sender_role TEXT, sender_id BIGINT, "+
		"sender_name TEXT, event TEXT, data TEXT")
	for _, e := range entries {
		data := tx.Seal(e.Data, SealedAt{e.Book, e.Number})
		rows.Add(e.Book, e.Number, int64(game.JournalVersion), e.At.UnixMilli(), string(e.By.Role), e.By.ID, e.By.Name, e.Event, data)
	}
	if err := tx.Insert("journal", rows, ""); err != nil {
		return err
	}
	return tx.saveTransfers(entries...)
}

// Replay calls visit with each entry of book that follows the entry after. The journal must end where the book says.
func (tx *Tx) Replay(book Book, after int64, visit func(Entry) error) error {
	return tx.replay(book, after, math.MaxInt64, visit)
}

// ReplayAsItWas is [Tx.Replay] up to the last entry that book had when it was read. The journal may have grown since.
func (tx *Tx) ReplayAsItWas(book Book, after int64, visit func(Entry) error) error {
	return tx.replay(book, after, book.Entries, visit)
}

func (tx *Tx) replay(book Book, after, until int64, visit func(Entry) error) error {
	for more := true; more; {
		page, err := tx.pageOfEntries(BookName(book.Place), after, until)
		if err != nil {
			return err
		}
		for _, e := range page {
			after++
			if e.Number != after {
				return fmt.Errorf("entry %d is missing from the journal", after)
			}
			if e.Data, err = tx.Unseal(e.Data, SealedAt{e.Book, e.Number}); err == nil {
				err = visit(e)
			}
			if err != nil {
				return fmt.Errorf("entry %d (%s): %w", e.Number, e.Event, err)
			}
		}
		more = len(page) == pageRows
	}
	if after != book.Entries {
		return fmt.Errorf("the journal ends at entry %d instead of %d", after, book.Entries)
	}
	return nil
}

func (tx *Tx) pageOfEntries(book string, after, until int64) ([]Entry, error) {
	const query = `
		SELECT book, version, entry, at, sender_role, sender_id, sender_name, event, data
		FROM journal WHERE book = ? AND entry > ? AND entry <= ? ORDER BY entry LIMIT ?`
	return List(tx, query, []any{book, after, until, pageRows}, func(e *Entry) []any {
		return []any{&e.Book, &e.version, &e.Number, TimeColumn(&e.At), (*string)(&e.By.Role), &e.By.ID, &e.By.Name, &e.Event, &e.Data}
	})
}
