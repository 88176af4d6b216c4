package store

import (
	"cmp"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Remark is one line of a table's chat.
type Remark struct {
	ID    int64
	Table string
	At    time.Time
	// By has the name under which it was said, for a player too.
	By   game.Sender
	Text string
}

// AddRemark stores a remark and returns its id.
func (tx *Tx) AddRemark(r Remark) (id int64, err error) {
	const query = `INSERT INTO chat (table_id, at, sender_role, sender_id, name, text) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`
	err = tx.One(query, []any{r.Table, r.At.UnixMilli(), r.By.Role, r.By.ID, r.By.Name, r.Text}, &id)
	return id, err
}

const remarkFields = `id, table_id, at, sender_role, sender_id, name, text`

func remarkColumns(r *Remark) []any {
	return []any{&r.ID, &r.Table, TimeColumn(&r.At), &r.By.Role, &r.By.ID, &r.By.Name, &r.Text}
}

// Remarks returns a table's latest remarks, oldest first.
func (tx *Tx) Remarks(table string, limit int) ([]Remark, error) {
	const query = `SELECT ` + remarkFields + ` FROM (SELECT * FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT ?) latest ORDER BY id`
	return List(tx, query, []any{table, limit}, remarkColumns)
}

// AllRemarks returns those of every table, newest first, from the id start or, with 0, from the newest.
func (tx *Tx) AllRemarks(start int64, limit int) ([]Remark, error) {
	const query = `SELECT ` + remarkFields + ` FROM chat WHERE id <= ? ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{cmp.Or(start, math.MaxInt64), limit}, remarkColumns)
}

// DeleteRemark deletes a remark, and returns it.
func (tx *Tx) DeleteRemark(id int64) (r Remark, err error) {
	err = tx.One(`DELETE FROM chat WHERE id = ? RETURNING `+remarkFields, []any{id}, remarkColumns(&r)...)
	return r, err
}
