package history

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Onward asks for a part of a list that runs from the oldest to the newest. No line is read before those with lower numbers,
// so a reader who keeps the cursor misses none and repeats none.
type Onward struct {
	Cursor Cursor `query:"cursor" doc:"The \"next\" of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

var errStaleCursor = refusal.Conflict("unknown_cursor", "The list has no such cursor. After a restore, read it again from the start.")

// advance reads a page. It refuses a cursor from before a restore, or beyond the end: its reader would miss lines.
func advance[Row any](
	era string, page Onward, after func(int64, int) ([]Row, error), lineOf func(Row) int64,
) (rows []Row, progress wire.Progress, err error) {
	next := Cursor{page.Cursor.line, era}
	if next.line > 0 && next != page.Cursor {
		return nil, progress, errStaleCursor
	}
	if rows, err = after(next.line, page.Limit+1); err == nil && len(rows) == 0 && next.line > 0 {
		var own []Row
		if own, err = after(next.line-1, 1); err == nil && len(own) == 0 {
			err = errStaleCursor
		}
	}
	if progress.More = len(rows) > page.Limit; len(rows) > 0 {
		rows = rows[:min(len(rows), page.Limit)]
		next.line = lineOf(rows[len(rows)-1])
	}
	progress.Next = next.String()
	return rows, progress, err
}

func ownerOf(tx *store.Tx, id ledger.PlayerID) (wire.Owner, error) {
	player, err := tx.Player(id)
	return wire.Owner{Player: player.ExternalID, PlayerID: int64(id)}, err
}

// AllRounds returns a page of all players' rounds and corrections, up to [store.Store.LastSettled].
func AllRounds(tx *store.Tx, era string, page Onward, lastSettled int64) (wire.AllRounds, error) {
	after := func(cursor int64, limit int) ([]store.Played, error) {
		return tx.PlayedAfter(cursor, lastSettled, limit)
	}
	lines, progress, err := advance(era, page, after, func(p store.Played) int64 { return p.Cursor })
	all := wire.AllRounds{Progress: progress, Rounds: []wire.OwnedRound{}}
	for _, line := range lines {
		owner, ownerErr := ownerOf(tx, line.Result.Player)
		played, err := lineOf(tx, line)
		if err := cmp.Or(ownerErr, err); err != nil {
			return all, err
		}
		all.Rounds = append(all.Rounds, wire.OwnedRound{Owner: owner, PlayedRound: played})
	}
	return all, err
}

// AllTransactions returns a page of all players' payments.
func AllTransactions(tx *store.Tx, era string, page Onward) (wire.AllTransactions, error) {
	payments, progress, err := advance(era, page, tx.PaymentsAfter, func(p store.Payment) int64 { return p.Serial })
	all := wire.AllTransactions{Progress: progress, Transactions: []wire.OwnedTransaction{}}
	for _, payment := range payments {
		owned, err := OwnedTransaction(tx, payment)
		if err != nil {
			return all, err
		}
		all.Transactions = append(all.Transactions, owned)
	}
	return all, err
}

// OwnedTransaction returns a payment as the operator sees it.
func OwnedTransaction(tx *store.Tx, p store.Payment) (wire.OwnedTransaction, error) {
	owner, err := ownerOf(tx, p.Player)
	return wire.OwnedTransaction{Owner: owner, Transaction: Transaction(p)}, err
}
