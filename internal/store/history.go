package store

import "github.com/sabot-games/sabot/internal/core/ledger"

// Played is a line of a player's history: a round, or a correction of one. Its round has no terms.
type Played struct {
	// Cursor is where [Tx.History] can start to have this line first.
	Cursor      int64
	Table, Game string
	Round       Round
	Result      Result
	// Correction is the entry of the correction that the line is, or 0. Corrected is true if the round has any.
	Correction int64
	Corrected  bool
	// VoidedLater is true if one of those corrections voided the round.
	VoidedLater bool
}

// selectPlayed reads the results that a query has named "chosen".
const selectPlayed = `
	SELECT chosen.id, table_id, game, chosen.book, chosen.round, ended_at, void, record, chosen.player_id, bets, balance, correction,
		EXISTS (SELECT 1 FROM corrections WHERE book = chosen.book AND round = chosen.round AND record <> 'null'),
		EXISTS (SELECT 1 FROM corrections c WHERE c.book = chosen.book AND c.round = chosen.round AND c.void = 1)
	FROM chosen CROSS JOIN rounds CROSS JOIN books WHERE rounds.book = chosen.book AND number = chosen.round AND name = chosen.book `

func playedColumns(p *Played) []any {
	r := &p.Round
	round := []any{&p.Cursor, &p.Table, &p.Game, &r.ID.Book, &r.ID.Number, TimeColumn(&r.EndedAt), &r.Void, JSONColumn(&r.Record)}
	return append(round, &p.Result.Player, JSONColumn(&p.Result.Bets), &p.Result.Balance, &p.Correction, &p.Corrected, &p.VoidedLater)
}

// History returns a page of a player's history, newest first, from start or, with 0, from the newest.
func (tx *Tx) History(player ledger.PlayerID, start int64, limit int) ([]Played, error) {
	const query = `
		WITH RECURSIVE chosen AS (
			SELECT *, 1 AS depth FROM results
			WHERE player_id = ?1 AND id = coalesce(nullif(CAST(?2 AS BIGINT), 0), (SELECT latest_result FROM players WHERE id = ?1))
			UNION ALL
			SELECT results.*, depth + 1 FROM chosen JOIN results ON results.id = chosen.previous WHERE depth < ?3
		)` + selectPlayed + `ORDER BY chosen.id DESC`
	return List(tx, query, []any{player, start, limit}, playedColumns)
}

// PlayedAfter returns the lines of all players' histories after a cursor and up to [Store.LastSettled], oldest first.
func (tx *Tx) PlayedAfter(cursor, lastSettled int64, limit int) ([]Played, error) {
	const query = `WITH chosen AS (SELECT * FROM results WHERE id > ? AND id <= ? AND bets <> '[]' ORDER BY id LIMIT ?)` +
		selectPlayed + `ORDER BY chosen.id`
	return List(tx, query, []any{cursor, lastSettled, limit}, playedColumns)
}
