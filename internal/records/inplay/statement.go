package inplay

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// Statement returns a player's totals since a time, together with what they have in play.
func Statement(tx *store.Tx, player ledger.PlayerID, from time.Time) (s wire.AccountStatement, err error) {
	s = wire.AccountStatement{From: from, To: store.Now()}
	const payments = `
		SELECT CAST(coalesce(sum(CASE WHEN reason <> 'withdrawal' THEN amount END), 0) AS BIGINT),
			CAST(coalesce(sum(CASE WHEN reason = 'withdrawal' THEN amount END), 0) AS BIGINT)
		FROM payments WHERE player_id = ? AND at >= ?`
	paymentsErr := tx.One(payments, []any{player, from.UnixMilli()}, &s.Deposits, &s.Withdrawals)
	balance, balanceErr := tx.Balance(ledger.Player(player))
	s.Balance = balance.Amount
	var gamesErr error
	s.Games, gamesErr = totalsByGame(tx, player, from)
	s.Unfinished, err = Of(tx, player)
	return s, errors.Join(paymentsErr, balanceErr, gamesErr, err)
}

// totalsByGame follows the player's history back until it has passed a time.
func totalsByGame(tx *store.Tx, player ledger.PlayerID, from time.Time) ([]wire.GameTotals, error) {
	const isInPeriod = `rounds.book = results.book AND number = results.round AND ` + history.TimeOfResult + ` >= ?2`
	const query = `
		WITH RECURSIVE chosen AS (
			SELECT previous, results.book, correction, bets FROM results CROSS JOIN rounds
			WHERE id = (SELECT latest_result FROM players WHERE id = ?1) AND ` + isInPeriod + `
			UNION ALL
			SELECT results.previous, results.book, results.correction, results.bets FROM chosen CROSS JOIN results CROSS JOIN rounds
			WHERE id = chosen.previous AND ` + isInPeriod + `
		)
		SELECT game, correction, bets FROM chosen CROSS JOIN books WHERE name = book`
	byGame := map[string]wire.GameTotals{}
	var name string
	var correction int64
	var bets []game.SettledBet
	err := tx.Each(query, []any{player, from.UnixMilli()}, []any{&name, &correction, store.JSONColumn(&bets)}, func() error {
		totals := byGame[name]
		totals.Game = name
		if staked, returned := game.Totals(bets); correction != 0 {
			totals.Corrections += returned - staked
		} else {
			totals.Rounds++
			totals.Staked += staked
			totals.Returned += returned
		}
		byGame[name] = totals
		return nil
	})
	return game.List(slices.SortedFunc(maps.Values(byGame), func(a, b wire.GameTotals) int { return cmp.Compare(a.Game, b.Game) })), err
}
