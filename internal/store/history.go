package store

import "github.com/sabot-games/sabot/internal/ledger"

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
}

// History returns a page of a player's history, newest first, from start or, with 0, from the newest.
func (tx *Tx) History(player ledger.PlayerID, start int64, limit int) ([]Played, error) {
	const query = `
		WITH RECURSIVE chain AS (
			SELECT * FROM results
			WHERE player_id = ?1 AND id = coalesce(nullif(?2, 0), (SELECT latest_result FROM players WHERE id = ?1))
			UNION ALL
			SELECT results.* FROM chain JOIN results ON results.id = chain.previous
			LIMIT ?3
		)
		SELECT chain.id, table_id, game, chain.book, round, ended_at, void, record, chain.player_id, bets, balance, correction,
			EXISTS (SELECT 1 FROM corrections WHERE book = chain.book AND round = chain.round AND record <> 'null')
		FROM chain CROSS JOIN rounds ON rounds.book = chain.book AND number = round CROSS JOIN books ON name = chain.book
		ORDER BY chain.id DESC`
	return list(tx, query, []any{player, start, limit}, func(p *Played) []any {
		r := &p.Round
		round := []any{&p.Cursor, &p.Table, &p.Game, &r.ID.Book, &r.ID.Number, timeColumn{&r.EndedAt}, &r.Void, jsonColumn{&r.Record}}
		return append(round, &p.Result.Player, jsonColumn{&p.Result.Bets}, &p.Result.Balance, &p.Correction, &p.Corrected)
	})
}
