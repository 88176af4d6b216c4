package history

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// line is a line of a player's history: their part in a round, or in a correction of one. Its round has no terms.
type line struct {
	// id is that of the row in the table results. Cursors are made of it.
	id          int64
	table, game string
	round       store.Round
	result      store.Result
	termsHash   []byte
	// correction is the journal entry of the correction that the line stands for, or 0 for the round itself.
	correction int64
	// corrected is true if a correction has changed the round's record, and voidedLater if one has voided the round.
	corrected, voidedLater bool
}

// selectLines ends a query whose WITH clause has picked some rows of results, and named them "chosen".
const selectLines = `
	SELECT chosen.id, table_id, game, chosen.book, chosen.round, ended_at, void, record, chosen.player_id, bets, balance, correction,
		denomination, terms_hash,
		EXISTS (SELECT 1 FROM corrections WHERE book = chosen.book AND round = chosen.round AND record <> 'null'),
		EXISTS (SELECT 1 FROM corrections c WHERE c.book = chosen.book AND c.round = chosen.round AND c.void = 1)
	FROM chosen CROSS JOIN rounds CROSS JOIN books WHERE rounds.book = chosen.book AND number = chosen.round AND name = chosen.book `

func lineColumns(l *line) []any {
	return []any{
		&l.id, &l.table, &l.game,
		&l.round.ID.Book, &l.round.ID.Number, store.TimeColumn(&l.round.EndedAt), &l.round.Void, store.JSONColumn(&l.round.Record),
		&l.result.Player, store.JSONColumn(&l.result.Bets), &l.result.Balance,
		&l.correction, store.DenominationColumn(&l.result.Denomination), &l.termsHash, &l.corrected, &l.voidedLater,
	}
}

func idOfLine(l line) int64 { return l.id }

// linesOf returns a player's lines, newest first. It starts at the line with the id start, or at the newest if start is 0.
// A player's results are a linked list, which starts at players.latest_result and goes on by results.previous.
func linesOf(tx *store.Tx, player ledger.PlayerID, start int64, limit int) ([]line, error) {
	const query = `
		WITH RECURSIVE chosen AS (
			SELECT *, 1 AS depth FROM results
			WHERE player_id = ?1 AND id = coalesce(nullif(CAST(?2 AS BIGINT), 0), (SELECT latest_result FROM players WHERE id = ?1))
			UNION ALL
			SELECT results.*, depth + 1 FROM chosen JOIN results ON results.id = chosen.previous WHERE depth < ?3
		)` + selectLines + `ORDER BY chosen.id DESC`
	return store.List(tx, query, []any{player, start, limit}, lineColumns)
}

// document returns the line as the API shows it.
func (l line) document(tx *store.Tx) (wire.PlayedRound, error) {
	if l.correction != 0 {
		return l.asCorrection(tx)
	}
	return l.asRound(), nil
}

func (l line) asRound() wire.PlayedRound {
	round := wire.PlayedRound{
		Round: l.round.ID.String(), Table: l.table, Game: l.game, EndedAt: l.round.EndedAt, Void: l.round.Void,
		Record: l.round.Record, Terms: l.round.Terms, Corrected: l.corrected,
		Bets: append([]game.SettledBet{}, l.result.Bets...), Detail: l.result.Detail, Denomination: l.result.Denomination,
	}
	round.Staked, round.Returned = game.Totals(round.Bets)
	if l.result.Player != 0 {
		round.Balance = &l.result.Balance
	}
	return round
}
