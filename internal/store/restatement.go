package store

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

// Restate adds to daily what a stored correction changes on the day of its round, by the rule of [turnover.Restate].
// An adjustment changes nothing on that day.
func (tx *Tx) Restate(daily turnover.Daily, calendar turnover.Calendar, c Correction) error {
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
	before, err := tx.SettledResults(c.Round, previous)
	if err != nil {
		return err
	}
	after, err := tx.SettledResults(c.Round, c.Entry)
	if err != nil {
		return err
	}
	// A correction settles the round's own stakes, so both sides have the same denominations.
	takenAfter := turnoverOf(after)
	for denomination, byBet := range turnoverOf(before) {
		daily.Add(table, calendar.DateOf(endedAt), denomination, turnover.Restate(byBet, takenAfter[denomination], c.Void))
	}
	return nil
}

func turnoverOf(results []Result) turnover.Taken {
	taken := turnover.Taken{}
	for _, result := range results {
		for _, bet := range result.Bets {
			taken.Add(result.Denomination, bet.Bet, turnover.OfBet(bet.Stake, bet.Returned))
		}
	}
	return taken
}

func (tx *Tx) saveRestatement(c Correction) error {
	daily := turnover.Daily{}
	if err := tx.Restate(daily, tx.Calendar(), c); err != nil {
		return err
	}
	return tx.saveTurnover(daily)
}
