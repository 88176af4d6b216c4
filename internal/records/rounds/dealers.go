package rounds

import (
	"slices"
	"sort"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

// stint is an unbroken run of dealing by one member of staff.
type stint struct {
	staff string
	from  time.Time
}

// stintsOf returns who dealt in a book from the entry made at opened to the entry made at ended, in order.
//
// A round's record names only the dealer who held the table at its end, so this asks the journal. It reads each entry's
// sender and time, and never its event, which can hold secrets. Incidents, such as a pause or a void, are not dealing.
func stintsOf(tx *store.Tx, book string, opened, ended time.Time) ([]stint, error) {
	first, last, err := entriesBetween(tx, book, opened.UnixMilli(), ended.UnixMilli())
	if err != nil {
		return nil, err
	}
	const query = `
		SELECT sender_name, at FROM journal j WHERE book = ? AND entry >= ? AND entry <= ? AND sender_name <> ''
		AND NOT EXISTS (SELECT 1 FROM incidents i WHERE i.book = j.book AND i.entry = j.entry) ORDER BY entry`
	entries, err := store.List(tx, query, []any{book, first, last}, func(s *stint) []any {
		return []any{&s.staff, store.TimeColumn(&s.from)}
	})
	return slices.CompactFunc(entries, func(a, b stint) bool { return a.staff == b.staff }), err
}

// entriesBetween returns the numbers of the first entry with the time from and of the last with the time to.
//
// The journal has no index on its times, but they rise with the entries, so a binary search finds both. If the clock was
// ever set back the search can miss, and the book is then read from end to end.
func entriesBetween(tx *store.Tx, name string, from, to int64) (first, last int64, err error) {
	book, err := tx.Book(name)
	if err != nil {
		return 0, 0, err
	}
	// After an error, timeOf reads nothing more and the search runs out.
	timeOf := func(entry int64) (at int64) {
		if err == nil {
			err = store.IgnoreNotFound(tx.One(`SELECT at FROM journal WHERE book = ? AND entry = ?`, []any{name, entry}, &at))
		}
		return at
	}
	countBefore := func(at int64) int64 {
		return int64(sort.Search(int(book.Entries), func(i int) bool { return timeOf(int64(i)+1) >= at }))
	}
	first = countBefore(from) + 1
	last = countBefore(to + 1)
	found := timeOf(first) == from && timeOf(last) == to
	if found || err != nil {
		return first, last, err
	}
	const query = `SELECT coalesce(min(entry), 0), coalesce(max(entry), 0) FROM journal WHERE book = ? AND at IN (?, ?)`
	err = tx.One(query, []any{name, from, to}, &first, &last)
	return first, last, err
}
