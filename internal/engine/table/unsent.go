package table

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// unsent collects the changes to the table's own book between two updates, so that many bets cost the crowd one message.
type unsent struct {
	// after is the number of the last entry that readers have been told of.
	after int64
	// view is the book as it was last committed. Fields and rules are the parts of it that have changed since the last update.
	view   bookView
	fields map[string]json.RawMessage
	rules  json.RawMessage
	// winners is set if a round has been paid since the last update.
	winners *wire.Winners
	// isRelisted is set if the table has a new name or new limits.
	isRelisted bool
}

// noteUnsent adds what a batch has changed. It must be called before the batch is shown.
func (l *loop) noteUnsent(b *batch, view bookView) {
	if l.published.committed.Load() == nil {
		// The batch has loaded the book. Readers are taken to know its stored entries, and the next update has every field.
		l.unsent = unsent{after: b.book.Entries, fields: map[string]json.RawMessage{}}
		for _, change := range b.ready.Tell.Changes {
			if change.Book == b.book {
				l.unsent.after = change.After
			}
		}
	}
	u := &l.unsent
	for field, value := range view.fields {
		if !bytes.Equal(value, u.view.fields[field]) {
			u.fields[field] = value
		}
	}
	if !bytes.Equal(view.rules, u.view.rules) {
		u.rules = view.rules
	}
	u.winners = cmp.Or(b.winners, u.winners)
	u.view = view
}

// takeUnsent returns the note that brings everyone up to date with the table's own book, or nothing if they are up to date.
func (l *loop) takeUnsent(status wire.Status) []feed.Note {
	u := l.unsent
	if u.after == u.view.seq && !u.isRelisted {
		return nil
	}
	l.unsent = unsent{after: u.view.seq, view: u.view, fields: map[string]json.RawMessage{}}
	update := wire.Update{Status: status, Seq: u.view.seq, After: u.after, Changes: u.fields, Rules: u.rules, Winners: u.winners}
	if listing := l.published.listing.Load(); u.isRelisted {
		update.Name = &listing.Name
		update.MinBet = listing.MinBet
		update.MaxBet = listing.MaxBet
	}
	return []feed.Note{l.runner.announce(update)}
}
