package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// book is one game state in memory, and what has been shown of it.
type book struct {
	name    string
	place   game.Place
	state   game.State
	entries int64

	// The state as it is shown, as of the last commit. The view is kept field by field.
	view   map[string]json.RawMessage
	glance json.RawMessage
	rules  json.RawMessage
	// unsent has the fields that have changed since the update numbered sent.
	unsent      map[string]json.RawMessage
	unsentRules json.RawMessage
	sent        int64
}

// readBook applies to the latest snapshot the entries after it. It decides nothing again. A new book has the zero mark.
func readBook(tx *store.Tx, g *game.Game, place game.Place, mark store.Bookmark) (_ *book, err error) {
	// A game may assume that its events come in a possible order, and those of a damaged journal do not.
	defer func() {
		if recover() != nil {
			err = errors.New("the journal's events are in an impossible order")
		}
	}()
	name := store.BookName(place)
	if mark.Damage != nil {
		return nil, mark.Damage
	}
	state, err := g.Load(place, mark.Snapshot.State)
	if err != nil {
		return nil, err
	}
	if mark.Snapshot.Entry != mark.Entries {
		err = tx.Replay(mark.Book, mark.Snapshot.Entry, func(entry store.Entry) error {
			step, err := entry.Step(g)
			if err == nil {
				state.Apply(step)
			}
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("recovering %s: %w", name, err)
	}
	return &book{name: name, place: place, state: state, entries: mark.Entries, sent: mark.Entries}, nil
}

func (b *book) round() store.RoundID {
	return store.RoundID{Book: b.name, Number: b.state.Status().Round}
}

// refresh encodes the view, and notes the fields that differ from the last one.
func (b *book) refresh() (err error) {
	if b.glance, err = json.Marshal(b.state.LobbySummary()); err != nil {
		return err
	}
	rules, err := json.Marshal(b.state.Rules())
	if err != nil {
		return err
	}
	if !bytes.Equal(rules, b.rules) {
		b.rules, b.unsentRules = rules, rules
	}
	whole, err := json.Marshal(b.state.View())
	if err != nil {
		return err
	}
	// Answers that are on their way share the old map, so it is replaced and never changed.
	var view map[string]json.RawMessage
	if err := json.Unmarshal(whole, &view); err != nil {
		return err
	}
	if b.unsent == nil {
		b.unsent = map[string]json.RawMessage{}
	}
	for field, value := range view {
		if !bytes.Equal(value, b.view[field]) {
			b.unsent[field] = value
		}
	}
	b.view = view
	return nil
}

// takeUpdate returns the update that brings readers up to date, or nil if they are.
func (b *book) takeUpdate(status wire.Status) []byte {
	if b.sent == b.entries {
		return nil
	}
	update := wire.Update{Status: status, Seq: b.entries, After: b.sent, Changes: b.unsent, Rules: b.unsentRules}
	b.sent, b.unsent, b.unsentRules = b.entries, map[string]json.RawMessage{}, nil
	return wire.Message{Type: "update", Update: &update}.Encode()
}

func (b *book) playerView(player ledger.PlayerID) (json.RawMessage, error) {
	if player == 0 {
		return nil, nil
	}
	return json.Marshal(b.state.PlayerView(player))
}
