package store

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

// Restate adds to daily what a stored correction changes on the day of its round. The round's bets are then reported as
// the correction has settled them, or not at all after a void.
//
// The gain of that day must stay the money that moved on it, so what was paid in error goes to the day's
// [turnover.CorrectionLine]. The correction's own outcome books the opposite amount there on the day when it is made. If both
// days are the same, the two cancel out.
func (tx *Tx) Restate(daily turnover.Daily, c Correction) error {
	if !c.HasRecord() {
		return nil
	}
	const query = `
		SELECT table_id, ended_at,
			(SELECT coalesce(max(entry), 0) FROM corrections WHERE book = ?1 AND round = ?2 AND entry < ?3 AND record <> 'null')
		FROM rounds JOIN books ON name = book WHERE book = ?1 AND number = ?2`
	var table string
	var endedAt time.Time
	var previous int64
	if err := tx.One(query, []any{c.Round.Book, c.Round.Number, c.Entry}, &table, TimeColumn(&endedAt), &previous); err != nil {
		return err
	}
	before, beforeErr := tx.settledBets(c.Round, previous)
	after, afterErr := tx.settledBets(c.Round, c.Entry)
	daily.Add(table, endedAt, restatement(before, after, c.Void))
	return errors.Join(beforeErr, afterErr)
}

func restatement(before, after []game.SettledBet, isVoid bool) map[string]turnover.Sums {
	lines := map[string]turnover.Sums{}
	for _, bet := range before {
		lines[bet.Bet] = lines[bet.Bet].Minus(turnover.OfBet(bet.Stake, bet.Returned))
	}
	for _, bet := range after {
		sums := turnover.OfBet(bet.Stake, bet.Returned)
		if isVoid {
			sums = turnover.Sums{Voided: sums.Stakes}
		}
		lines[bet.Bet] = lines[bet.Bet].Plus(sums)
	}
	var paidInError turnover.Total
	for _, line := range lines {
		paidInError = paidInError.Plus(line.GGR())
	}
	lines[turnover.CorrectionLine] = turnover.Sums{Payouts: paidInError}
	return lines
}

// settledBets returns all players' bets as a correction has settled them or, with 0, as the round itself did.
func (tx *Tx) settledBets(id RoundID, correction int64) (bets []game.SettledBet, err error) {
	results, err := tx.Results(id, correction)
	for _, result := range results {
		if correction == 0 {
			bets = append(bets, result.Bets...)
			continue
		}
		var change game.Change
		if err := json.Unmarshal(result.Detail, &change); err != nil {
			return nil, err
		}
		bets = append(bets, change.Bets...)
	}
	return bets, err
}

func (tx *Tx) saveRestatement(c Correction) error {
	daily := turnover.Daily{}
	if err := tx.Restate(daily, c); err != nil {
		return err
	}
	return tx.saveTurnover(daily)
}
