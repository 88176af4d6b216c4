package store

import (
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Inventory is how many rows of each kind there are. By it the audit knows that none escaped its notice.
type Inventory struct{ Entries, Transfers, Rounds, Results, Receipts, Disclosures, Prizes, Corrections, Incidents int64 }

// Inventory counts the rows.
func (tx *Tx) Inventory() (in Inventory, err error) {
	const query = `
		SELECT (SELECT count(*) FROM journal), (SELECT count(*) FROM transfers),
			(SELECT count(*) FROM rounds), (SELECT count(*) FROM results),
			(SELECT count(*) FROM receipts), (SELECT count(*) FROM disclosures), (SELECT count(*) FROM prizes),
			(SELECT count(*) FROM corrections), (SELECT count(*) FROM incidents)`
	err = tx.One(query, nil,
		&in.Entries, &in.Transfers, &in.Rounds, &in.Results, &in.Receipts, &in.Disclosures, &in.Prizes, &in.Corrections, &in.Incidents)
	return in, err
}

// AllBooks returns every book.
func (tx *Tx) AllBooks() ([]Book, error) {
	return List(tx, selectBooks+`ORDER BY name`, nil, bookColumns)
}

// LastPayment returns the serial of the latest payment, or 0.
func (tx *Tx) LastPayment() (serial int64, err error) {
	err = tx.One(`SELECT coalesce(max(serial), 0) FROM payments`, nil, &serial)
	return serial, err
}

// EachPayment calls visit with every payment up to and including the one with the serial last.
func (tx *Tx) EachPayment(last int64, visit func(Payment) error) error {
	for after := int64(math.MinInt64); ; {
		page, err := tx.PaymentsAfter(after, pageRows)
		page = slices.DeleteFunc(page, func(p Payment) bool { return p.Serial > last })
		if err != nil || len(page) == 0 {
			return err
		}
		if err := forEach(page, visit); err != nil {
			return err
		}
		after = page[len(page)-1].Serial
	}
}

// AllBalances returns what every account holds that was ever used.
func (tx *Tx) AllBalances() (map[ledger.Account]money.Amount, error) {
	balances := map[ledger.Account]money.Amount{}
	var account ledger.Account
	var amount money.Amount
	const query = `SELECT name, balance FROM accounts WHERE version > 0 OR balance <> 0`
	err := tx.Each(query, nil, []any{AccountColumn(&account), &amount}, func() error {
		balances[account] = amount
		return nil
	})
	return balances, err
}

// BrokenHistories returns the players whose chain of results, or whose last bets, do not follow from their results.
func (tx *Tx) BrokenHistories() ([]ledger.PlayerID, error) {
	const query = `
		WITH played AS (
			SELECT id, player_id, book, bets, previous,
				lag(id) OVER (PARTITION BY player_id ORDER BY id) AS due_previous,
				lead(id) OVER (PARTITION BY player_id ORDER BY id) IS NULL AS is_latest,
				correction = 0 AND lead(id) OVER (PARTITION BY player_id, book, correction ORDER BY id) IS NULL AS is_latest_here
			FROM results WHERE bets <> '[]'
		)
		SELECT DISTINCT played.player_id
		FROM played LEFT JOIN last_bets USING (book, player_id) LEFT JOIN players ON players.id = played.player_id
		WHERE previous IS DISTINCT FROM due_previous
			OR is_latest AND latest_result IS DISTINCT FROM played.id
			OR is_latest_here AND last_bets.bets IS DISTINCT FROM played.bets`
	return List(tx, query, nil, func(player *ledger.PlayerID) []any { return []any{player} })
}
