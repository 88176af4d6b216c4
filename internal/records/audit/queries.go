package audit

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Inventory is how many rows of each kind there are. The audit counts the rows that its replay accounts for, and so finds any
// that the journal does not explain.
type Inventory struct {
	Entries, Transfers, Rounds, Results, Receipts, Disclosures, Prizes, Corrections, Incidents int64
	// WalletCalls counts the calls that the ledger counts, and a bet whose amount it gave back a second time.
	WalletCalls int64
}

func countRows(tx *store.Tx) (Inventory, error) {
	const query = `
		SELECT (SELECT count(*) FROM journal), (SELECT count(*) FROM transfers),
			(SELECT count(*) FROM rounds), (SELECT count(*) FROM results),
			(SELECT count(*) FROM receipts) + coalesce((SELECT reached FROM progress WHERE job = ?), 0),
			(SELECT count(*) FROM disclosures), (SELECT count(*) FROM prizes),
			(SELECT count(*) FROM corrections), (SELECT count(*) FROM incidents),
			(SELECT count(nullif(entry, 0)) + count(nullif(undone_entry, 0)) FROM wallet_calls)`
	var in Inventory
	err := tx.One(query, []any{store.DeletedReceipts},
		&in.Entries, &in.Transfers, &in.Rounds, &in.Results, &in.Receipts, &in.Disclosures, &in.Prizes, &in.Corrections, &in.Incidents,
		&in.WalletCalls)
	return in, err
}

func bookNames(tx *store.Tx) ([]string, error) {
	return store.List(tx, `SELECT name FROM books ORDER BY name`, nil, func(name *string) []any { return []any{name} })
}

// prizeOf returns the prize that is stored for a journal entry.
func prizeOf(tx *store.Tx, entry store.Entry) (store.Prize, error) {
	const query = `SELECT at, player_id, level, amount, value FROM prizes WHERE book = ? AND entry = ?`
	p := store.Prize{Book: entry.Book, Entry: entry.Number}
	err := tx.One(query, []any{p.Book, p.Entry}, store.TimeColumn(&p.At), &p.Player, &p.Level, &p.Amount, &p.Value)
	return p, err
}

// incidentOf returns the incident that is stored for a journal entry.
func incidentOf(tx *store.Tx, entry store.Entry) (store.Incident, error) {
	const query = `SELECT at, staff, kind, round, reason, paid, taken, debts FROM incidents WHERE book = ? AND entry = ?`
	i := store.Incident{Book: entry.Book, Entry: entry.Number}
	err := tx.One(query, []any{i.Book, i.Entry}, store.TimeColumn(&i.At), &i.Staff, &i.Kind, &i.Round, &i.Reason, &i.Paid, &i.Taken, &i.Debts)
	return i, err
}

// BrokenHistories returns the players whose history is linked wrongly. Each result must point to the player's result before it,
// players.latest_result to their newest, and last_bets must hold the bets of their newest round in each book.
func BrokenHistories(tx *store.Tx) ([]ledger.PlayerID, error) {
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
	return store.List(tx, query, nil, func(player *ledger.PlayerID) []any { return []any{player} })
}
