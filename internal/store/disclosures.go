package store

import (
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Disclosure is a spent seed and the book that spent it.
type Disclosure struct {
	game.Disclosure

	Book string
}

func (tx *Tx) saveDisclosures(disclosures []Disclosure) error {
	rows := NewBulkRows(len(disclosures),
		"commitment TEXT, disclosure TEXT, player_seed TEXT, book TEXT, first_round BIGINT, last_round BIGINT")
	for _, d := range disclosures {
		rows.Add(fair.CommitmentOf(d.Text), d.Text, d.PlayerSeed, d.Book, d.FirstRound, d.LastRound)
	}
	return tx.Insert("disclosures", rows, "")
}

// Disclosure returns what opens a commitment, once its seed is spent.
func (tx *Tx) Disclosure(commitment string) (d Disclosure, err error) {
	const query = `SELECT disclosure, player_seed, book, first_round, last_round FROM disclosures WHERE commitment = ?`
	err = tx.One(query, []any{commitment}, &d.Text, &d.PlayerSeed, &d.Book, &d.FirstRound, &d.LastRound)
	return d, err
}

// RoundsOf returns the rounds that a seed was used for, oldest first and without their terms.
func (tx *Tx) RoundsOf(d Disclosure) ([]Round, error) {
	const query = `SELECT book, number, ended_at, void, record FROM rounds WHERE book = ? AND number BETWEEN ? AND ? ORDER BY number`
	return List(tx, query, []any{d.Book, d.FirstRound, d.LastRound}, func(r *Round) []any {
		return []any{&r.ID.Book, &r.ID.Number, TimeColumn(&r.EndedAt), &r.Void, JSONColumn(&r.Record)}
	})
}
