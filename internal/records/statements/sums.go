// Package statements makes each operator's monthly statement: the sums of its feed of rounds, by currency.
//
// The tables know nothing of statements. A periodic job follows the results, as an operator's own server follows its feed, and adds
// each to the month in which it happened. Soon after a month has ended it is frozen, and whatever still comes goes into the next.
package statements

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// Sums is what some lines of an operator's feed add up to, in their own currency. [wire.StatementLine] explains the figures.
type Sums struct {
	Stakes, Payouts, Voids, Corrections, Prizes turnover.Total
	// These two count [ledger.PartsPerCent] to the hundredth. Value is the GGR in the base currency.
	Contributions, Value turnover.Total
}

// totals returns the fields in the order of their columns in statement_lines.
func (s *Sums) totals() []*turnover.Total {
	return []*turnover.Total{&s.Stakes, &s.Payouts, &s.Voids, &s.Corrections, &s.Contributions, &s.Prizes, &s.Value}
}

var sumColumns = []string{"stakes", "payouts", "voids", "corrections", "contributions", "prizes", "value"}

func (s *Sums) add(other Sums) {
	added := other.totals()
	for i, total := range s.totals() {
		*total = total.Plus(*added[i])
	}
}

// result is a row of results, with what a statement needs to know of its player and its round.
type result struct {
	store.Result
	id       int64
	operator string
	currency ledger.Currency
	at       time.Time
	// isVoid is true of a round that was voided in play, and of a correction that voids a round.
	isVoid, isCorrection bool
	game                 string
	termsHash            []byte
}

// resultsAtOnce bounds the results that are in memory together.
const resultsAtOnce = 2000

// resultsBetween returns the first results whose id is above after and at most last.
func resultsBetween(tx *store.Tx, after, last int64) ([]result, error) {
	const query = `
		SELECT results.id, operator_id, currency, ` + history.TimeOfResult + `, denomination, bets, game, terms_hash, correction <> 0,
			CASE WHEN correction = 0 THEN 'null' ELSE detail END,
			CASE WHEN correction = 0 THEN void ELSE (
				SELECT c.void FROM corrections c WHERE c.book = results.book AND c.round = results.round AND c.entry = correction) END
		FROM results CROSS JOIN players CROSS JOIN rounds CROSS JOIN books
		WHERE players.id = results.player_id AND rounds.book = results.book AND number = round AND name = results.book
			AND results.id > ? AND results.id <= ? ORDER BY results.id LIMIT ?`
	return store.List(tx, query, []any{after, last, resultsAtOnce}, func(r *result) []any {
		return []any{
			&r.id, &r.operator, store.TextColumn(&r.currency), store.TimeColumn(&r.at), store.DenominationColumn(&r.Denomination),
			store.JSONColumn(&r.Bets), &r.game, &r.termsHash, &r.isCorrection, store.JSONColumn(&r.Detail), &r.isVoid,
		}
	})
}

func (r result) sums(tx *store.Tx, contributions history.Contributions) (Sums, error) {
	staked, returned := game.Totals(r.Bets)
	sums := Sums{Stakes: turnover.TotalOf(staked), Payouts: turnover.TotalOf(returned)}
	sums.Value = sums.Stakes.Minus(sums.Payouts).InParts().Value(r.Denomination)
	if r.isCorrection {
		sums.Corrections = turnover.TotalOf(returned - staked)
		change, err := r.Change()
		if voided, _ := game.Totals(change.Bets); r.isVoid {
			sums.Voids = turnover.TotalOf(voided)
		}
		return sums, err
	}
	if r.isVoid {
		sums.Voids = sums.Stakes
	}
	for _, bet := range r.Bets {
		if bet.Bet == game.JackpotLine || bet.Bet == game.BonusLine {
			sums.Prizes = sums.Prizes.Plus(turnover.TotalOf(bet.Returned))
		}
	}
	contribute, err := contributions.Under(tx, r.game, r.termsHash)
	if err == nil {
		sums.Contributions = contribute(r.Denomination, r.Bets, r.isVoid)
	}
	return sums, err
}

// lineKey names a row of statement_lines.
type lineKey struct {
	operator, month string
	currency        ledger.Currency
}

type lines map[lineKey]Sums

func (l lines) add(key lineKey, added Sums) {
	sums := l[key]
	sums.add(added)
	l[key] = sums
}

// addResults adds the next results after an id, each to the month that monthOf gives it. It returns the id of the last one, which
// is after if there were none.
func (l lines) addResults(tx *store.Tx, after, last int64, monthOf func(result) string) (int64, error) {
	results, err := resultsBetween(tx, after, last)
	contributions := history.Contributions{}
	for _, r := range results {
		sums, err := r.sums(tx, contributions)
		if err != nil {
			return after, err
		}
		if len(r.Bets) > 0 {
			l.add(lineKey{operator: r.operator, month: monthOf(r), currency: r.currency}, sums)
		}
		after = r.id
	}
	return after, err
}
