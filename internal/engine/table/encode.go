package table

import (
	"encoding/json"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// bookView is what everyone who may see a book sees of it, in JSON. It is never changed, so answers can share it.
type bookView struct {
	// seq is the number of the last entry that the view includes.
	seq int64
	// fields has the game's view field by field, so that an update can list only those that changed.
	fields  map[string]json.RawMessage
	summary json.RawMessage
	rules   json.RawMessage
	// plainRules is the value that rules was encoded from.
	plainRules any
}

// encodeBook returns a book's view. The rules are long and seldom change, so it reuses their JSON from the previous view if they
// are still the same. A caller that has no previous view passes the zero value.
func encodeBook(book *step.Book, previous bookView) (view bookView, err error) {
	view.seq = book.Entries
	if view.summary, err = json.Marshal(book.State.LobbySummary()); err != nil {
		return view, err
	}
	view.plainRules = book.State.Rules()
	if previous.rules != nil && reflect.DeepEqual(view.plainRules, previous.plainRules) {
		view.rules = previous.rules
	} else if view.rules, err = json.Marshal(view.plainRules); err != nil {
		return view, err
	}
	view.fields, err = wire.FieldsOf(book.State.View())
	return view, err
}

// encodePlayerView returns nil for staff and onlookers, whose number as a player is 0.
func encodePlayerView(state game.State, player ledger.PlayerID) (json.RawMessage, error) {
	if player == 0 {
		return nil, nil
	}
	return json.Marshal(state.PlayerView(player))
}

// encodedBatch is all that the game shows after a batch.
type encodedBatch struct {
	// own is the table's own book.
	own committed
	// changedFields has the view of each player's book that the batch changed.
	changedFields map[*step.Book]map[string]json.RawMessage
	// queried has each player's book that a query asks for.
	queried map[*step.Book]bookView
	// playerViews has the own view of each player who is told or answered.
	playerViews map[step.Seat]json.RawMessage
}

// encodeBatch asks the game for everything that publishing a batch will show. Before is the table's own book as it was last
// published, or nil if the batch has loaded it.
func encodeBatch(b *batch, before *committed) (e *encodedBatch, err error) {
	e = &encodedBatch{
		changedFields: map[*step.Book]map[string]json.RawMessage{}, queried: map[*step.Book]bookView{},
		playerViews: make(map[step.Seat]json.RawMessage, len(b.ready.Tell.Seats)),
	}
	if e.own, err = committedAfter(b, before); err != nil {
		return nil, err
	}
	for _, change := range b.ready.Tell.Changes {
		if change.Book == b.book {
			continue
		}
		if e.changedFields[change.Book], err = wire.FieldsOf(change.Book.State.View()); err != nil {
			return nil, err
		}
	}
	for _, seat := range b.ready.Tell.Seats {
		if err := e.addPlayerView(seat); err != nil {
			return nil, err
		}
	}
	for i, answer := range b.ready.Answers {
		if answer.Refusal != nil {
			continue
		}
		if err := e.addAnswer(b.requests[i], answer); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func (e *encodedBatch) addAnswer(r request, answer step.Answer) (err error) {
	switch r := r.(type) {
	case *commandRequest:
		return e.addPlayerView(answer.Seat)
	case query:
		book := answer.Seat.Book
		if _, done := e.queried[book]; !done && book.Place.Player != 0 {
			if e.queried[book], err = encodeBook(book, bookView{}); err != nil {
				return err
			}
		}
		return r.read(book.State)
	}
	return nil
}

func (e *encodedBatch) addPlayerView(seat step.Seat) (err error) {
	if _, done := e.playerViews[seat]; !done {
		e.playerViews[seat], err = encodePlayerView(seat.Book.State, seat.Player)
	}
	return err
}
