package store

import (
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Disclosure is the seed of a shoe or series that is over, which players may now see, and the book that used it.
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
