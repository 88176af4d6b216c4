package store

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Result is one player's part in a round.
type Result struct {
	Player ledger.PlayerID
	Bets   []game.SettledBet
	Detail json.RawMessage
	// Balance is the player's once the round was paid.
	Balance money.Amount
}

// Change decodes the detail of a player's part in a correction.
func (r Result) Change() (game.Change, error) {
	var change game.Change
	err := json.Unmarshal(r.Detail, &change)
	return change, err
}

// Seat is a player at a book.
type Seat struct {
	Book   string
	Player ledger.PlayerID
}

// line is a result and where it belongs.
type line struct {
	*Result

	round      RoundID
	correction int64
}

// linesOf has the corrections first. One comes first in its batch, and so in its players' histories.
func linesOf(corrections []Correction, rounds []Round) (lines []line) {
	for _, c := range corrections {
		for i := range c.Results {
			lines = append(lines, line{&c.Results[i], c.Round, c.Entry})
		}
	}
	for _, r := range rounds {
		for i := range r.Results {
			lines = append(lines, line{&r.Results[i], r.ID, 0})
		}
	}
	return lines
}

// saveResults adds each result to the chain of its player, whose account the transaction has locked.
func (tx *Tx) saveResults(corrections []Correction, rounds []Round) error {
	lines := linesOf(corrections, rounds)
	if len(lines) == 0 {
		return nil
	}
	latest, latestErr := tx.latestResults(lines)
	ids, err := tx.resultIDs(len(lines))
	if err := errors.Join(latestErr, err); err != nil {
		return err
	}
	rows := NewBulkRows(len(lines), "id BIGINT, previous BIGINT, book TEXT, round BIGINT, correction BIGINT, player_id BIGINT, "+
		"bets TEXT, detail TEXT, balance BIGINT")
	lastBets := make(map[Seat]string, len(lines))
	for i, l := range lines {
		encoded, err := json.Marshal(l.Bets)
		if err != nil {
			return err
		}
		bets := string(encoded)
		rows.Add(ids[i], latest[l.Player], l.round.Book, l.round.Number, l.correction, l.Player, bets, string(l.Detail), l.Balance)
		// Someone who took every stake back has not played the round.
		if len(l.Bets) == 0 {
			continue
		}
		if latest[l.Player] = (sql.NullInt64{Int64: ids[i], Valid: true}); l.correction == 0 {
			lastBets[Seat{l.round.Book, l.Player}] = bets
		}
	}
	if err := tx.Insert("results", rows, ""); err != nil {
		return err
	}
	return tx.saveLatest(lines, latest, lastBets)
}

func (tx *Tx) latestResults(lines []line) (map[ledger.PlayerID]sql.NullInt64, error) {
	asked := NewBulkRows(len(lines), "player BIGINT")
	for _, l := range lines {
		asked.Add(l.Player)
	}
	latest := make(map[ledger.PlayerID]sql.NullInt64, len(lines))
	var player ledger.PlayerID
	var id sql.NullInt64
	const query = `SELECT id, latest_result FROM bulk_rows CROSS JOIN players WHERE id = player`
	err := tx.EachWith(asked, query, []any{&player, &id}, func() error {
		latest[player] = id
		return nil
	})
	return latest, err
}

// saveLatest uses its maps up. It goes by the lines, which are in the order of the players and so of the pages.
func (tx *Tx) saveLatest(lines []line, latest map[ledger.PlayerID]sql.NullInt64, lastBets map[Seat]string) error {
	heads := NewBulkRows(len(lines), "player BIGINT, result BIGINT")
	seats := NewBulkRows(len(lines), "book TEXT, player_id BIGINT, bets TEXT")
	for _, l := range lines {
		if id, isLeft := latest[l.Player]; isLeft {
			heads.Add(l.Player, id)
			delete(latest, l.Player)
		}
		if seat := (Seat{l.round.Book, l.Player}); lastBets[seat] != "" {
			seats.Add(seat.Book, seat.Player, lastBets[seat])
			delete(lastBets, seat)
		}
	}
	if err := tx.ExecWith(heads, `UPDATE players SET latest_result = result FROM bulk_rows WHERE id = player`); err != nil {
		return err
	}
	return tx.Insert("last_bets", seats, `ON CONFLICT (book, player_id) DO UPDATE SET bets = excluded.bets`)
}

// LastBets returns what players held in the last round of a book that they played.
func (tx *Tx) LastBets(seats []Seat) (map[Seat][]game.SettledBet, error) {
	asked := NewBulkRows(len(seats), "book TEXT, player BIGINT")
	for _, seat := range seats {
		asked.Add(seat.Book, seat.Player)
	}
	all := map[Seat][]game.SettledBet{}
	var seat Seat
	var bets []game.SettledBet
	const query = `
		SELECT bulk_rows.book, player, bets FROM bulk_rows CROSS JOIN last_bets
		WHERE last_bets.book = bulk_rows.book AND player_id = player`
	err := tx.EachWith(asked, query, []any{&seat.Book, &seat.Player, JSONColumn(&bets)}, func() error {
		all[seat], bets = bets, nil
		return nil
	})
	return all, err
}

// Results returns every player's part in the correction with that journal entry, or in the round itself if correction is 0.
// They are in the order in which they were written.
func (tx *Tx) Results(id RoundID, correction int64) ([]Result, error) {
	const query = `SELECT player_id, bets, detail, balance FROM results WHERE book = ? AND round = ? AND correction = ? ORDER BY id`
	return List(tx, query, []any{id.Book, id.Number, correction}, func(r *Result) []any {
		return []any{&r.Player, JSONColumn(&r.Bets), JSONColumn(&r.Detail), &r.Balance}
	})
}

// SettledResults is like [Tx.Results], but for a correction each result's Bets are the round's bets as the correction settled
// them, and not the one line that says what moved on the balance.
func (tx *Tx) SettledResults(id RoundID, correction int64) ([]Result, error) {
	results, err := tx.Results(id, correction)
	if err != nil || correction == 0 {
		return results, err
	}
	for i, result := range results {
		change, err := result.Change()
		if err != nil {
			return nil, err
		}
		results[i].Bets = change.Bets
	}
	return results, nil
}
