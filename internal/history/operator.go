package history

import (
	"cmp"
	"strconv"

	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
)

// Onward asks for a part of a list that runs from the oldest to the newest. No line is read before those with lower numbers,
// so a reader who keeps the cursor misses none and repeats none.
type Onward struct {
	Cursor int64 `query:"cursor" minimum:"0" doc:"The \"next\" of the page before."`
	Limit  int   `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

// advance reads a page. It refuses a cursor beyond the end, as one from before a restore can be: its reader would miss lines.
func advance[Row any](page Onward, after func(int64, int) ([]Row, error), cursorOf func(Row) int64) ([]Row, wire.Progress, error) {
	rows, err := after(page.Cursor, page.Limit+1)
	if err == nil && len(rows) == 0 && page.Cursor > 0 {
		var own []Row
		if own, err = after(page.Cursor-1, 1); err == nil && len(own) == 0 {
			err = refusal.Conflict("unknown_cursor", "The list ends before that cursor. After a restore, read it again from the start.")
		}
	}
	kept, last := rows[:min(len(rows), page.Limit)], page.Cursor
	if len(kept) > 0 {
		last = cursorOf(kept[len(kept)-1])
	}
	return kept, wire.Progress{Next: strconv.FormatInt(last, 10), More: len(rows) > page.Limit}, err
}

func ownerOf(tx *store.Tx, id ledger.PlayerID) (wire.Owner, error) {
	player, err := tx.Player(id)
	return wire.Owner{Player: player.ExternalID, PlayerID: int64(id)}, err
}

// AllRounds returns a page of all players' rounds and corrections, up to [store.Store.LastSettled].
func AllRounds(tx *store.Tx, page Onward, lastSettled int64) (wire.AllRounds, error) {
	after := func(cursor int64, limit int) ([]store.Played, error) {
		return tx.PlayedAfter(cursor, lastSettled, limit)
	}
	lines, progress, err := advance(page, after, func(p store.Played) int64 { return p.Cursor })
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
func AllTransactions(tx *store.Tx, page Onward) (wire.AllTransactions, error) {
	payments, progress, err := advance(page, tx.PaymentsAfter, func(p store.Payment) int64 { return p.Serial })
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
