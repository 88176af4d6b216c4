package history

import (
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// RoundsPage asks for a page of the feed of rounds.
type RoundsPage struct {
	FeedPage
	Table string `query:"table" pattern:"^[A-Za-z0-9_-]{1,40}$"`
	Game  string `query:"game" pattern:"^[a-z0-9-]{1,40}$"`
}

// Rounds returns a page of the operator's players' rounds and corrections. The caller gets lastFinal from
// [store.Store.LastFinalResult] before it begins the transaction.
func (f Feeds) Rounds(tx *store.Tx, page RoundsPage, lastFinal int64) (wire.AllRounds, error) {
	query := `
		WITH chosen AS (
			SELECT results.* FROM results CROSS JOIN players CROSS JOIN rounds CROSS JOIN books
			WHERE players.id = results.player_id AND rounds.book = results.book AND number = round AND name = results.book
				AND bets <> '[]' AND CAST(?9 AS TEXT) IN ('', table_id) AND CAST(?10 AS TEXT) IN ('', game)
				AND ` + ownLines("results.id", TimeOfResult) + `
			ORDER BY results.id LIMIT ?8
		)` + selectLines + `ORDER BY chosen.id`
	lines, progress, err := feed[line]{
		Feeds: f, lastPosition: `SELECT coalesce(max(id), 0) FROM results`, lastFinal: lastFinal,
		query: query, furtherArgs: []any{page.Table, page.Game}, columns: lineColumns, positionOf: idOfLine,
	}.read(tx, page.FeedPage)
	if err != nil {
		return wire.AllRounds{}, err
	}
	players, err := playersOf(tx, lines, func(l line) ledger.PlayerID { return l.result.Player })
	all := wire.AllRounds{Progress: progress, Rounds: make([]wire.OwnedRound, len(lines))}
	contributions := Contributions{}
	for i := 0; i < len(lines) && err == nil; i++ {
		all.Rounds[i], err = lines[i].owned(tx, contributions)
		all.Rounds[i].Owner = f.OwnerOf(players[lines[i].result.Player])
	}
	return all, err
}

// TimeOfResult is the SQL for the time of a row of results that is joined with its round: that of its correction, or the round's end.
const TimeOfResult = `CASE WHEN results.correction = 0 THEN ended_at ELSE (
	SELECT at FROM corrections c WHERE c.book = results.book AND c.round = results.round AND c.entry = results.correction) END`

func (l line) owned(tx *store.Tx, contributions Contributions) (owned wire.OwnedRound, err error) {
	if owned.PlayedRound, err = l.document(tx); err != nil || l.correction != 0 {
		return owned, err
	}
	contribute, err := contributions.Under(tx, l.game, l.termsHash)
	if err != nil {
		return owned, err
	}
	if parts := contribute(l.result.Denomination, l.result.Bets, l.round.Void); !parts.IsZero() {
		owned.JackpotContribution = exactAmount(parts)
	}
	return owned, nil
}

// Transactions returns a page of the operator's players' payments.
func (f Feeds) Transactions(tx *store.Tx, page FeedPage) (wire.AllTransactions, error) {
	query := store.SelectPayments + `WHERE serial IN (
		SELECT serial FROM payments CROSS JOIN players WHERE players.id = player_id AND ` + ownLines("serial", "at") + `
		ORDER BY serial LIMIT ?8) ORDER BY serial`
	payments, progress, err := feed[store.Payment]{
		Feeds: f, lastPosition: `SELECT coalesce(max(serial), 0) FROM payments`, lastFinal: math.MaxInt64,
		query: query, columns: store.PaymentColumns, positionOf: func(p store.Payment) int64 { return p.Serial },
	}.read(tx, page)
	if err != nil {
		return wire.AllTransactions{}, err
	}
	players, err := playersOf(tx, payments, func(p store.Payment) ledger.PlayerID { return p.Player })
	all := wire.AllTransactions{Progress: progress, Transactions: make([]wire.OwnedTransaction, len(payments))}
	for i, payment := range payments {
		all.Transactions[i] = wire.OwnedTransaction{Owner: f.OwnerOf(players[payment.Player]), Transaction: Transaction(payment)}
	}
	return all, err
}

type protectionChange struct {
	id     int64
	player store.Player
	at     time.Time
	by     string
}

// ProtectionChanges returns a page of the changes to the operator's players' limits, breaks and blocks.
func (f Feeds) ProtectionChanges(tx *store.Tx, page FeedPage) (wire.AllProtectionChanges, error) {
	query := `
		SELECT c.id, players.id, coalesce(external_id, ''), currency, at, changed_by, c.guard
		FROM protection_changes c CROSS JOIN players WHERE players.id = player_id AND ` + ownLines("c.id", "at") + ` ORDER BY c.id LIMIT ?8`
	changes, progress, err := feed[protectionChange]{
		Feeds: f, lastPosition: `SELECT coalesce(max(id), 0) FROM protection_changes`, lastFinal: math.MaxInt64, query: query,
		columns: func(c *protectionChange) []any {
			p := &c.player
			return []any{&c.id, &p.ID, &p.ExternalID, store.TextColumn(&p.Currency), store.TimeColumn(&c.at), &c.by, store.JSONColumn(&p.Guard)}
		},
		positionOf: func(c protectionChange) int64 { return c.id },
	}.read(tx, page)
	all := wire.AllProtectionChanges{Progress: progress, Changes: make([]wire.ProtectionChange, len(changes))}
	for i, c := range changes {
		all.Changes[i] = wire.ProtectionChange{Owner: f.OwnerOf(c.player), At: c.at, By: c.by, Safeguards: c.player.Guard.Safeguards(c.at)}
	}
	return all, err
}
