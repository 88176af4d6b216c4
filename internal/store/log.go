package store

import (
	"cmp"
	"math"
	"time"
)

// Deed is a line of the audit log: who did what to whom.
type Deed struct {
	// ID and At are set for reading only.
	ID                             int64
	At                             time.Time
	Actor, Action, Subject, Detail string
}

// Log adds a line to the audit log.
func (tx *Tx) Log(d Deed) error {
	const query = `INSERT INTO staff_log (at, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?)`
	return tx.exec(query, Now().UnixMilli(), d.Actor, d.Action, d.Subject, d.Detail)
}

// Deeds returns the lines that have a text, newest first, from the id start or, with 0, from the newest.
func (tx *Tx) Deeds(text string, start int64, limit int) ([]Deed, error) {
	const query = `
		SELECT id, at, actor, action, subject, detail FROM staff_log
		WHERE id <= ? AND lower(actor || ' ' || action || ' ' || subject || ' ' || detail) LIKE ? ESCAPE '\' ORDER BY id DESC LIMIT ?`
	return list(tx, query, []any{cmp.Or(start, math.MaxInt64), holding(text), limit}, func(d *Deed) []any {
		return []any{&d.ID, timeColumn{&d.At}, &d.Actor, &d.Action, &d.Subject, &d.Detail}
	})
}
