package store

import (
	"time"

	"github.com/sabot-games/sabot/internal/game"
)

// Remark is one line of a table's chat.
type Remark struct {
	ID int64
	At time.Time
	// By has the name under which it was said, for a player too.
	By   game.Sender
	Text string
}

// AddRemark stores a remark and returns its id.
func (tx *Tx) AddRemark(table string, r Remark) (id int64, err error) {
	const query = `INSERT INTO chat (table_id, at, sender_role, sender_id, name, text) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`
	err = tx.one(query, []any{table, r.At.UnixMilli(), r.By.Role, r.By.ID, r.By.Name, r.Text}, &id)
	return id, err
}

// Remarks returns a table's latest remarks, oldest first.
func (tx *Tx) Remarks(table string, limit int) ([]Remark, error) {
	const query = `
		SELECT id, at, sender_role, sender_id, name, text
		FROM (SELECT * FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT ?) ORDER BY id`
	return list(tx, query, []any{table, limit}, func(r *Remark) []any {
		return []any{&r.ID, timeColumn{&r.At}, &r.By.Role, &r.By.ID, &r.By.Name, &r.Text}
	})
}
