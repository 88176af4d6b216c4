package store

import (
	"time"

	"github.com/sabot-games/sabot/internal/game"
)

// TakingsKey is what takings are summed by. Day is a date in UTC, such as 2026-12-31.
type TakingsKey struct{ Day, Table, Bet string }

// Takings is the sums of some bets that were decided.
type Takings map[TakingsKey]game.Taking

// Add notes what a step at a table decided.
func (t Takings) Add(table string, at time.Time, decided map[string]game.Taking) {
	for bet, taking := range decided {
		key := TakingsKey{at.UTC().Format(time.DateOnly), table, bet}
		t[key] = t[key].Plus(taking)
	}
}

func (tx *Tx) saveTakings(takings Takings) error {
	rows := rowsWith(len(takings), "day TEXT, table_id TEXT, bet TEXT, bets BIGINT, stakes BIGINT, payouts BIGINT, expected BIGINT")
	for key, t := range takings {
		rows.add(key.Day, key.Table, key.Bet, t.Bets, t.Stakes, t.Payouts, t.Expected)
	}
	return tx.insert("takings", rows, `
		ON CONFLICT (day, table_id, bet) DO UPDATE SET
			bets = takings.bets + excluded.bets, stakes = takings.stakes + excluded.stakes,
			payouts = takings.payouts + excluded.payouts, expected = takings.expected + excluded.expected`)
}

// The days that [Tx.Takings] takes for all time.
const (
	FirstDay = "0000-01-01"
	LastDay  = "9999-12-31"
)

// Takings returns those from one day to another, both included.
func (tx *Tx) Takings(from, to string) (Takings, error) {
	const query = `SELECT day, table_id, bet, bets, stakes, payouts, expected FROM takings WHERE day BETWEEN ? AND ?`
	takings := Takings{}
	var key TakingsKey
	var t game.Taking
	err := tx.each(query, []any{from, to}, []any{&key.Day, &key.Table, &key.Bet, &t.Bets, &t.Stakes, &t.Payouts, &t.Expected}, func() error {
		takings[key] = t
		return nil
	})
	return takings, err
}
