package reports

import (
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Activity is what a report says besides the turnover.
type Activity struct {
	MadeAt time.Time
	// Rounds counts all that ended in the period, with or without a bet. Voids counts the voids that were made in it.
	Rounds, Voids int64
	// Refunded is the stakes of the rounds that were voided before they were paid, in the base currency.
	Refunded turnover.Total
	// Unfinished is the stakes that lie on the tables now, in each currency that has any.
	Unfinished []Stakes
}

// Stakes is a sum in one currency.
type Stakes struct {
	Currency ledger.Currency
	Amount   money.Amount
}

// ReadActivity returns the activity of a period. With an empty table it covers all tables.
func ReadActivity(tx *store.Tx, period Period, table string) (a Activity, err error) {
	from, until := period.Bounds(tx.Calendar())
	args := []any{from.UnixMilli(), until.UnixMilli(), table}
	const voidsInPeriod = `kind = 'void' AND at >= ?1 AND at < ?2 AND CAST(?3 AS TEXT) IN ('', table_id)`
	const counts = `
		SELECT (
			SELECT count(*) FROM rounds WHERE ended_at >= ?1 AND ended_at < ?2
				AND (CAST(?3 AS TEXT) = '' OR substr(book || '.', 1, length(CAST(?3 AS TEXT)) + 1) = CAST(?3 AS TEXT) || '.')
		), (SELECT count(*) FROM incidents WHERE ` + voidsInPeriod + `)`
	const refunds = `
		SELECT denomination, bets FROM incidents i CROSS JOIN rounds CROSS JOIN results r
		WHERE ` + voidsInPeriod + ` AND rounds.book = i.book AND number = i.round AND void = 1
			AND r.book = i.book AND r.round = i.round AND correction = 0`
	var denomination ledger.Denomination
	var bets []game.SettledBet
	refundsErr := tx.Each(refunds, args, []any{store.DenominationColumn(&denomination), store.JSONColumn(&bets)}, func() error {
		staked, _ := game.Totals(bets)
		a.Refunded = a.Refunded.Plus(turnover.TotalOf(denomination.Value(staked)))
		return nil
	})
	const unfinished = `
		SELECT currency, CAST(sum(balance) AS BIGINT) FROM accounts WHERE kind = 'stakes' AND balance <> 0 AND CAST(? AS TEXT) IN ('', owner)
		GROUP BY currency ORDER BY currency`
	a.Unfinished, err = store.List(tx, unfinished, []any{table}, func(s *Stakes) []any {
		return []any{store.TextColumn(&s.Currency), &s.Amount}
	})
	a.MadeAt = store.Now()
	err = errors.Join(refundsErr, err, tx.One(counts, args, &a.Rounds, &a.Voids))
	return a, err
}
