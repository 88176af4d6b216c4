package rounds

import (
	"encoding/json"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const (
	roundsAtOnce = 200
	// mostRowsSearched bounds one search, in rounds and results together. The caller can go on from where it stopped.
	mostRowsSearched = 100_000
)

// Search selects rounds. A field that is zero selects all.
type Search struct {
	// From and Until bound when the round ended. Until is not included.
	From, Until time.Time
	Table       string
	Player      ledger.PlayerID
	// Dealer is a part of the name of whoever held the table at the round's end, in any case.
	Dealer string
	// LeastWin is the least that one player must have gained, in the base currency. If Player is set, it must be that player.
	LeastWin money.Amount
	// After is where an earlier search stopped.
	After Position
}

// Position is a place in the list of all rounds, which is newest first.
type Position struct {
	EndedAt time.Time
	ID      store.RoundID
}

// Found is a round that a search has selected, as it was first paid. With a [Search.Player], the figures are that player's alone.
// They are in the base currency.
type Found struct {
	Position

	Dealer          string
	Void, Amended   bool
	Players         int
	Stakes, Payouts money.Amount
	// LargestWin is the most that one player got back beyond their stakes, or 0.
	LargestWin money.Amount

	record json.RawMessage
}

// Find returns up to limit rounds, newest first. If there may be more, it also returns where it stopped.
func Find(tx *store.Tx, search Search, limit int) (found []Found, stoppedAt Position, _ error) {
	for searched := 0; ; {
		candidates, err := candidatesOf(tx, search)
		if err != nil || len(candidates) == 0 {
			return found, Position{}, err
		}
		for _, round := range candidates {
			if len(found) == limit || searched >= mostRowsSearched {
				return found, search.After, nil
			}
			search.After = round.Position
			isSelected, rows, err := round.examine(tx, search)
			if err != nil {
				return nil, Position{}, err
			}
			searched += rows
			if isSelected {
				found = append(found, round)
			}
		}
	}
}

// candidatesOf returns the next rounds that fit the search's time and table, and that its player could have played.
func candidatesOf(tx *store.Tx, search Search) ([]Found, error) {
	const query = `
		SELECT book, number, ended_at, void, record,
			EXISTS (SELECT 1 FROM corrections c WHERE c.book = r.book AND c.round = r.number AND (c.record <> 'null' OR ` + isAdjustment + `))
		FROM rounds r CROSS JOIN books
		WHERE name = book AND ended_at >= ?1 AND ended_at <= ?2 AND (ended_at, book, number) < (?2, ?3, ?4)
			AND CAST(?5 AS TEXT) IN ('', table_id) AND (CAST(?6 AS BIGINT) = 0 OR player_id IN (0, ?6))
		ORDER BY ended_at DESC, book DESC, number DESC LIMIT ?7`
	after := search.After
	if after.EndedAt.IsZero() {
		after.EndedAt = search.Until
	}
	until := int64(math.MaxInt64)
	if !after.EndedAt.IsZero() {
		until = after.EndedAt.UnixMilli()
	}
	args := []any{search.From.UnixMilli(), until, after.ID.Book, after.ID.Number, search.Table, search.Player, roundsAtOnce}
	return store.List(tx, query, args, func(f *Found) []any {
		return []any{&f.ID.Book, &f.ID.Number, store.TimeColumn(&f.EndedAt), &f.Void, store.JSONColumn(&f.record), &f.Amended}
	})
}

// examine fills in the round's dealer and figures, as far as it needs them to tell whether the search selects it.
// It also returns the number of rows that the round has cost.
func (f *Found) examine(tx *store.Tx, search Search) (isSelected bool, rows int, _ error) {
	f.Dealer = game.DealingOf(f.record).Dealer
	if !plaintext.Contains(f.Dealer, search.Dealer) {
		return false, 1, nil
	}
	query := `SELECT bets, denomination FROM results WHERE book = ? AND round = ? AND correction = 0 AND bets <> '[]'`
	args := []any{f.ID.Book, f.ID.Number}
	if search.Player != 0 {
		query += ` AND player_id = ?`
		args = append(args, search.Player)
	}
	var bets []game.SettledBet
	var d ledger.Denomination
	err := tx.Each(query, args, []any{store.JSONColumn(&bets), store.DenominationColumn(&d)}, func() error {
		staked, returned := game.Totals(bets)
		f.Players++
		f.Stakes += d.Value(staked)
		f.Payouts += d.Value(returned)
		f.LargestWin = max(f.LargestWin, d.Value(returned-staked))
		bets = nil
		return nil
	})
	return f.LargestWin >= search.LeastWin && (search.Player == 0 || f.Players > 0), 1 + f.Players, err
}
