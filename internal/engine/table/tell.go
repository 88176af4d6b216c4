package table

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// news is each player's own view after a batch, for those who asked or are concerned.
type news map[seat]json.RawMessage

// prepareNews asks the game for all that will be shown, so that telling cannot fail halfway.
func (b *batch) prepareNews() (err error) {
	for _, book := range b.books {
		if _, changed := b.changed[book]; changed || book.view == nil {
			if err := book.refresh(); err != nil {
				return err
			}
		}
	}
	b.news = make(news, len(b.concerned))
	for s := range b.concerned {
		b.news[s] = nil
	}
	for _, r := range b.requests {
		if r.refused == nil {
			b.news[b.seatOf(r)] = nil
		}
	}
	for s := range b.news {
		if b.news[s], err = s.book.playerView(s.player); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) seatOf(r *request) seat {
	player, _ := r.sender.Player()
	return seat{b.bookOf(r), player}
}

func (t *Runner) statusOf(book *book) wire.Status {
	status := book.state.Status()
	return wire.Status{
		Round: book.round().String(), Phase: status.Phase, ClosesAt: t.clock.closesAt(book.state),
		Automatic: status.Automatic, Dealer: status.Dealer, Floor: status.Floor, SetAside: t.isSetAside(),
	}
}

// statusOf gives a private book the floor of its table.
func (b *batch) statusOf(book *book) wire.Status {
	status := b.table.statusOf(book)
	status.Floor = b.floor()
	return status
}

// standingOf has no balance where the batch did not read the account, which is where it cannot have changed.
func (b *batch) standingOf(s seat) wire.Standing {
	return wire.Standing{
		Round: s.book.round().String(), Phase: s.book.state.Status().Phase, Seq: s.book.entries,
		You: b.news[s], Balance: wire.BalanceOf(b.writes.Sheet.Balance(ledger.Player(s.player))),
	}
}

// tell sends a committed batch's public news first, so that nobody's balance moves before they can see the cards.
func (t *Runner) tell(b *batch) {
	t.crowd.requests += len(b.requests)
	notes := make([]feed.Note, 0, len(b.books)+len(b.writes.Guarded)+len(b.concerned))
	for _, book := range b.books {
		if book.place.Player != 0 {
			// Settings change only at a start, after which every reader begins with the whole table.
			book.unsentRules = nil
			if update := book.takeUpdate(b.statusOf(book)); update != nil {
				notes = append(notes, feed.Note{Player: book.place.Player, Here: update})
			}
			continue
		}
		t.list()
		if b.urgent {
			notes = append(notes, t.publicNotes()...)
		}
	}
	notes = append(notes, b.protectionNotes()...)
	for s := range b.concerned {
		notes = append(notes, standingNote(s.player, b.standingOf(s)))
	}
	t.send(notes...)
	for _, r := range b.requests {
		if !r.isTick() {
			r.replies <- t.answer(b, r)
		}
	}
}

func (t *Runner) send(notes ...feed.Note) {
	t.Hub.Send(feed.News{Table: t.spec.ID, Fence: t.lease.Fence(), Notes: notes})
}

func standingNote(player ledger.PlayerID, standing wire.Standing) feed.Note {
	note := feed.Note{Player: player, Here: wire.Message{Type: "standing", Standing: &standing}.Encode()}
	if standing.Balance.Version != 0 {
		note.Elsewhere = standing.Balance.News()
	}
	return note
}

func (t *Runner) answer(b *batch, r *request) reply {
	s := b.seatOf(r)
	switch {
	case r.refused != nil:
		return reply{err: r.refused}
	case r.command != nil:
		return reply{standing: b.standingOf(s)}
	case r.wantsRisk:
		return reply{risk: new(t.riskOf(s.book))}
	}

	table := wire.Table{
		Listing: t.Listing(), Now: t.clock.now(), Seq: s.book.entries, Rules: s.book.rules, View: s.book.view, You: b.news[s],
	}
	table.Status, table.LobbySummary = b.statusOf(s.book), s.book.glance
	if r.welcome != nil {
		// The count includes the player who is about to join.
		table.Players = t.Hub.PlayersWith(t.spec.ID, s.player)
		r.welcome(wire.Message{Type: "table", Table: &table}.Encode())
	}
	return reply{table: &table}
}

// list updates what the lobby shows. While the state cannot be read, the table keeps the status that it last had.
func (t *Runner) list() {
	listing := *t.listing.Load()
	if t.shared != nil {
		listing.Status, listing.LobbySummary = t.statusOf(t.shared), t.shared.glance
	}
	listing.SetAside = t.isSetAside()
	t.listing.Store(&listing)
}

// publicNotes returns what brings everyone up to date with the shared state.
func (t *Runner) publicNotes() []feed.Note {
	switch update := t.shared.takeUpdate(t.statusOf(t.shared)); {
	case update == nil:
		return nil
	case t.spec.Game.Private:
		// Each player's updates are numbered by their own book, so a pause reaches them as the whole table.
		return []feed.Note{{Drop: true}}
	default:
		return []feed.Note{{Here: update}}
	}
}
