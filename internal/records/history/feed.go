package history

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// FeedPage asks for a page of one of the operator's feeds, which run from the oldest line to the newest. A line appears in a feed
// only after all lines with lower numbers, so a reader who keeps the cursor misses none and repeats none.
type FeedPage struct {
	Cursor Cursor `query:"cursor" doc:"The \"next\" of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

var errStaleCursor = refusal.Conflict("unknown_cursor", "The list has no such cursor. After a restore, read it again from the start.")

// feed is a list that the operator follows with a cursor.
type feed[Row any] struct {
	era string
	// after returns the rows that follow a position, oldest first.
	after      func(position int64, limit int) ([]Row, error)
	positionOf func(Row) int64
}

// read returns a page. It refuses a cursor from before a restore, or beyond the feed's end, because its reader would miss lines.
func (f feed[Row]) read(page FeedPage) ([]Row, wire.Progress, error) {
	position := page.Cursor.position
	if position > 0 && page.Cursor.era != f.era {
		return nil, wire.Progress{}, errStaleCursor
	}
	rows, err := f.after(position, page.Limit+1)
	if err != nil {
		return nil, wire.Progress{}, err
	}
	more := len(rows) > page.Limit
	if more {
		rows = rows[:page.Limit]
	}
	if len(rows) > 0 {
		position = f.positionOf(rows[len(rows)-1])
	} else if position > 0 {
		err = f.checkReaches(position)
	}
	next := Cursor{position: position, era: f.era}
	return rows, wire.Progress{More: more, Next: next.String()}, err
}

// checkReaches refuses a position that lies beyond the feed's last row.
func (f feed[Row]) checkReaches(position int64) error {
	rows, err := f.after(position-1, 1)
	if err == nil && len(rows) == 0 {
		return errStaleCursor
	}
	return err
}

func ownerOf(tx *store.Tx, id ledger.PlayerID) (wire.Owner, error) {
	player, err := tx.Player(id)
	return wire.Owner{Player: player.ExternalID, PlayerID: int64(id)}, err
}

// AllRounds returns a page of all players' rounds and corrections. The caller gets lastFinal from [store.Store.LastFinalResult]
// before it begins the transaction.
func AllRounds(tx *store.Tx, era string, page FeedPage, lastFinal int64) (wire.AllRounds, error) {
	after := func(id int64, limit int) ([]line, error) { return linesBetween(tx, id, lastFinal, limit) }
	lines, progress, err := feed[line]{era: era, after: after, positionOf: idOfLine}.read(page)
	if err != nil {
		return wire.AllRounds{}, err
	}
	all := wire.AllRounds{Progress: progress, Rounds: []wire.OwnedRound{}}
	for _, l := range lines {
		owner, err := ownerOf(tx, l.result.Player)
		if err != nil {
			return all, err
		}
		played, err := l.document(tx)
		if err != nil {
			return all, err
		}
		all.Rounds = append(all.Rounds, wire.OwnedRound{Owner: owner, PlayedRound: played})
	}
	return all, nil
}

// AllTransactions returns a page of all players' payments.
func AllTransactions(tx *store.Tx, era string, page FeedPage) (wire.AllTransactions, error) {
	after := func(serial int64, limit int) ([]store.Payment, error) { return PaymentsAfter(tx, serial, limit) }
	serialOf := func(p store.Payment) int64 { return p.Serial }
	payments, progress, err := feed[store.Payment]{era: era, after: after, positionOf: serialOf}.read(page)
	if err != nil {
		return wire.AllTransactions{}, err
	}
	all := wire.AllTransactions{Progress: progress, Transactions: []wire.OwnedTransaction{}}
	for _, payment := range payments {
		owned, err := OwnedTransaction(tx, payment)
		if err != nil {
			return all, err
		}
		all.Transactions = append(all.Transactions, owned)
	}
	return all, nil
}
