package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Result is one player's part in a round.
type Result struct {
	ledger.Purse
	Bets   []game.SettledBet
	Detail json.RawMessage
	// Balance is the player's balance after the round was paid.
	Balance money.Amount
}

// Change decodes the detail of a player's part in a correction.
func (r Result) Change() (game.Change, error) {
	var change game.Change
	err := json.Unmarshal(r.Detail, &change)
	return change, err
}

// Seat identifies one player's play in one book. It has nothing to do with the seats at a dice table.
type Seat struct {
	Book   string
	Player ledger.PlayerID
}

// resultRow is a result together with its round. Its correction is a journal entry, or 0 for the round itself.
type resultRow struct {
	*Result

	round      RoundID
	correction int64
	// entry is the journal entry that made the result.
	entry int64
}

// resultRowsOf lists the results in the order of their entries, which is the order of each player's history. In one batch, a
// player's results all come from one book.
func resultRowsOf(corrections []Correction, rounds []Round) (results []resultRow) {
	for _, c := range corrections {
		for i := range c.Results {
			results = append(results, resultRow{&c.Results[i], c.Round, c.Entry, c.Entry})
		}
	}
	for _, r := range rounds {
		for i := range r.Results {
			results = append(results, resultRow{&r.Results[i], r.ID, 0, r.Entry})
		}
	}
	if len(corrections) > 0 {
		slices.SortStableFunc(results, func(a, b resultRow) int { return cmp.Compare(a.entry, b.entry) })
	}
	return results
}

// saveResults stores results, and adds each to its player's history. That is a linked list: players.latest_result points to the
// newest result, and each result to the one before. The transaction must have locked the players' accounts.
func (tx *Tx) saveResults(corrections []Correction, rounds []Round) error {
	results := resultRowsOf(corrections, rounds)
	if len(results) == 0 {
		return nil
	}
	var latest map[ledger.PlayerID]sql.NullInt64
	var ids []int64
	err := tx.Together(func() error {
		var latestErr, err error
		latest, latestErr = tx.latestResults(results)
		ids, err = tx.resultIDs(len(results))
		return errors.Join(latestErr, err)
	})
	if err != nil {
		return err
	}
	rows := NewBulkRows(len(results), "id BIGINT, previous BIGINT, book TEXT, round BIGINT, correction BIGINT, player_id BIGINT, "+
		"bets TEXT, detail TEXT, balance BIGINT, denomination TEXT")
	lastBets := make(map[Seat]string, len(results))
	for i, r := range results {
		encoded, err := json.Marshal(r.Bets)
		if err != nil {
			return err
		}
		bets := string(encoded)
		rows.Add(ids[i], latest[r.Player], r.round.Book, r.round.Number, r.correction, r.Player, bets, string(r.Detail), r.Balance,
			denominationText(r.Denomination))
		// Someone who took every stake back has not played the round.
		if len(r.Bets) == 0 {
			continue
		}
		latest[r.Player] = sql.NullInt64{Int64: ids[i], Valid: true}
		if r.correction == 0 {
			lastBets[Seat{r.round.Book, r.Player}] = bets
		}
	}
	if err := tx.Insert("results", rows, ""); err != nil {
		return err
	}
	return tx.saveLatest(results, latest, lastBets)
}

// latestResults returns the id of each player's newest result, which is null for a player who has none.
func (tx *Tx) latestResults(results []resultRow) (map[ledger.PlayerID]sql.NullInt64, error) {
	asked := NewBulkRows(len(results), "player BIGINT")
	for _, r := range results {
		asked.Add(r.Player)
	}
	latest := make(map[ledger.PlayerID]sql.NullInt64, len(results))
	var player ledger.PlayerID
	var id sql.NullInt64
	const query = `SELECT id, latest_result FROM bulk_rows CROSS JOIN players WHERE id = player`
	err := tx.EachWith(asked, query, []any{&player, &id}, func() error {
		latest[player] = id
		return nil
	})
	return latest, err
}

// saveLatest stores each player's newest result and last bets, and empties both maps. It goes through the results and not through
// the maps, because the results are ordered by player, and the database writes fastest in the order of its keys.
func (tx *Tx) saveLatest(results []resultRow, latest map[ledger.PlayerID]sql.NullInt64, lastBets map[Seat]string) error {
	heads := NewBulkRows(len(results), "player BIGINT, result BIGINT")
	seats := NewBulkRows(len(results), "book TEXT, player_id BIGINT, bets TEXT")
	for _, r := range results {
		if id, isUnsaved := latest[r.Player]; isUnsaved {
			heads.Add(r.Player, id)
			delete(latest, r.Player)
		}
		if seat := (Seat{r.round.Book, r.Player}); lastBets[seat] != "" {
			seats.Add(seat.Book, seat.Player, lastBets[seat])
			delete(lastBets, seat)
		}
	}
	if err := tx.ExecWith(heads, `UPDATE players SET latest_result = result FROM bulk_rows WHERE id = player`); err != nil {
		return err
	}
	return tx.Insert("last_bets", seats, `ON CONFLICT (book, player_id) DO UPDATE SET bets = excluded.bets`)
}

// LastBets returns, for each seat, the player's bets in the last round that they played in that book. A rebet repeats them.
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
		all[seat] = bets
		bets = nil
		return nil
	})
	return all, err
}

// BalanceAndLastBets is [Tx.Balance] and [Tx.LastBets] for one seat, in one statement.
func (tx *Tx) BalanceAndLastBets(seat Seat) (b ledger.Balance, bets []game.SettledBet, err error) {
	const query = `
		SELECT ` + balanceFields + `, coalesce((SELECT bets FROM last_bets WHERE book = ? AND last_bets.player_id = ?), 'null')
		FROM accounts WHERE name = ?`
	err = tx.One(query, []any{seat.Book, seat.Player, ledger.Player(seat.Player).String()}, append(balanceColumns(&b), JSONColumn(&bets))...)
	return b, bets, IgnoreNotFound(err)
}

// Results returns every player's part in the correction with that journal entry, or in the round itself if correction is 0.
// They are in the order in which they were written.
func (tx *Tx) Results(id RoundID, correction int64) ([]Result, error) {
	const query = selectResults + `ORDER BY id`
	return List(tx, query, []any{id.Book, id.Number, correction}, resultColumns)
}

// ResultOf is [Tx.Results] for one player. It returns [ErrNotFound] if they have no part.
func (tx *Tx) ResultOf(id RoundID, correction int64, player ledger.PlayerID) (r Result, err error) {
	err = tx.One(selectResults+`AND player_id = ?`, []any{id.Book, id.Number, correction, player}, resultColumns(&r)...)
	return r, err
}

const (
	resultFields  = `player_id, denomination, bets, detail, balance`
	selectResults = `SELECT ` + resultFields + ` FROM results WHERE book = ? AND round = ? AND correction = ? `
)

func resultColumns(r *Result) []any {
	return []any{&r.Player, DenominationColumn(&r.Denomination), JSONColumn(&r.Bets), JSONColumn(&r.Detail), &r.Balance}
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

// CheckHasPart refuses a round's id unless a player has a part in that round, or in any correction of it.
func (tx *Tx) CheckHasPart(round string, player ledger.PlayerID) error {
	const query = `SELECT EXISTS (SELECT 1 FROM results WHERE book = ? AND round = ? AND player_id = ?)`
	id, hasPart := ParseRoundID(round), false
	if err := tx.One(query, []any{id.Book, id.Number, player}, &hasPart); err != nil || hasPart {
		return err
	}
	return refusal.NotFound("unknown_round", "That player has no part in a round %.80q that has ended.", round)
}
