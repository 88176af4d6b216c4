package store

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Prize is a jackpot that was won, and the journal entry that paid it.
type Prize struct {
	game.Prize

	Book  string
	Entry int64
	At    time.Time
}

func (tx *Tx) savePrize(p Prize) error {
	const query = `INSERT INTO prizes (book, entry, at, player_id, level, amount, value) VALUES (?, ?, ?, ?, ?, ?, ?)`
	return tx.Exec(query, p.Book, p.Entry, p.At.UnixMilli(), p.Player, p.Level, p.Amount, p.Value)
}
