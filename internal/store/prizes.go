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

const selectPrizes = `SELECT book, entry, at, player_id, level, amount FROM prizes `

func prizeColumns(p *Prize) []any {
	return []any{&p.Book, &p.Entry, TimeColumn(&p.At), &p.Player, &p.Level, &p.Amount}
}

func (tx *Tx) savePrize(p Prize) error {
	const query = `INSERT INTO prizes (book, entry, at, player_id, level, amount) VALUES (?, ?, ?, ?, ?, ?)`
	return tx.Exec(query, p.Book, p.Entry, p.At.UnixMilli(), p.Player, p.Level, p.Amount)
}

// Prize returns the prize that an entry paid.
func (tx *Tx) Prize(book string, entry int64) (p Prize, err error) {
	err = tx.One(selectPrizes+`WHERE book = ? AND entry = ?`, []any{book, entry}, prizeColumns(&p)...)
	return p, err
}

// Prizes returns the latest prizes, newest first.
func (tx *Tx) Prizes(limit int) ([]Prize, error) {
	return List(tx, selectPrizes+`ORDER BY id DESC LIMIT ?`, []any{limit}, prizeColumns)
}
