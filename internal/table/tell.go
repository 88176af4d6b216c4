package table

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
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
	b.news = news{}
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

func (b *batch) statusOf(book *book) wire.Status {
	status := book.status()
	status.Floor = b.floor()
	return status
}

// standingOf has no balance where the batch did not read the account, which is where it cannot have changed.
func (b *batch) standingOf(s seat) wire.Standing {
	status := s.book.status()
	return wire.Standing{
		Round: status.Round, Phase: status.Phase, Seq: s.book.entries,
		You: b.news[s], Balance: wire.BalanceOf(b.writes.Sheet.Balance(ledger.Player(s.player))),
	}
}

// tell sends a committed batch's public news first, so that nobody's balance moves before they can see the cards.
func (t *Table) tell(b *batch) {
	for _, book := range b.books {
		if book.place.Player != 0 {
			// Settings change only at a start, after which every reader begins with the whole table.
			book.unsentRules = nil
			update := book.takeUpdate(b.statusOf(book))
			t.tellPlayer(book.place.Player, func() []byte { return update }, func() []byte { return nil })
			continue
		}
		t.shared = book
		if t.list(book); b.urgent {
			t.broadcastUpdate()
		}
	}
	t.tellProtection(b)
	for s := range b.concerned {
		t.tellStanding(s.player, b.standingOf(s))
	}
	for _, r := range b.requests {
		if !r.isTick() {
			r.replies <- t.answer(b, r)
		}
	}
}

func (t *Table) tellStanding(player ledger.PlayerID, standing wire.Standing) {
	t.tellPlayer(player, wire.Message{Type: "standing", Standing: &standing}.Encode, func() []byte {
		if standing.Balance.Version == 0 {
			return nil
		}
		return wire.Message{Type: "balance", Balance: &standing.Balance}.Encode()
	})
}

// tellPlayer sends one message to a player's readers at this table, and another to those at other tables.
func (t *Table) tellPlayer(player ledger.PlayerID, here, elsewhere func() []byte) {
	t.Hub.Tell(player, func(table string) []byte {
		if table == t.spec.ID {
			return here()
		}
		return elsewhere()
	})
}

func (t *Table) answer(b *batch, r *request) reply {
	s := b.seatOf(r)
	switch {
	case r.refused != nil:
		return reply{err: r.refused}
	case r.command != nil:
		return reply{standing: b.standingOf(s)}
	case r.wantsRisk:
		return reply{risk: t.riskOf(s.book)}
	}
	if r.reader != nil {
		t.Hub.Join(r.reader, s.player)
	}
	table := wire.Table{
		Listing: t.Listing(), Now: store.Now(), Seq: s.book.entries, Rules: s.book.rules, View: s.book.view, You: b.news[s],
	}
	table.Status, table.Glance = b.statusOf(s.book), s.book.glance
	if r.reader != nil {
		r.reader.Send(wire.Message{Type: "table", Table: &table}.Encode())
	}
	return reply{table: table}
}

func (t *Table) list(b *book) {
	setup := t.spec.Setup
	t.listing.Store(&wire.Listing{
		Status: b.status(), ID: t.spec.ID, Name: t.spec.Name, Game: t.spec.Game.Name, Private: t.spec.Game.Private,
		MinBet: setup.MinBet, MaxBet: setup.MaxBet, ForJackpot: setup.Jackpot, Glance: b.glance,
	})
}

func (t *Table) broadcastUpdate() {
	switch update := t.shared.takeUpdate(t.shared.status()); {
	case update == nil:
	case t.spec.Game.Private:
		// Each player's updates are numbered by their own book, so a pause reaches them as the whole table.
		t.Hub.DropAll(t.spec.ID)
	default:
		t.Hub.Broadcast(t.spec.ID, update)
	}
}

// announceCrowd sends what changes too often to be sent each time: the crowd's stakes, and its size.
func (t *Table) announceCrowd() {
	if t.shared != nil {
		t.broadcastUpdate()
	}
	if players := t.Hub.Players(t.spec.ID); players != t.announcedPlayers {
		t.announcedPlayers = players
		t.Hub.Broadcast(t.spec.ID, wire.Message{Type: "players", Players: &players}.Encode())
	}
}
