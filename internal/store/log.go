package store

import (
	"cmp"
	"math"
	"time"
)

// AuditEntry is a line of the audit log: who did what to whom.
type AuditEntry struct {
	// ID and At are set for reading only.
	ID                             int64
	At                             time.Time
	Actor, Action, Subject, Detail string
}

// Log adds a line to the audit log.
func (tx *Tx) Log(d AuditEntry) error {
	const query = `INSERT INTO staff_log (at, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?)`
	return tx.Exec(query, Now().UnixMilli(), d.Actor, d.Action, d.Subject, d.Detail)
}

// AuditEntries returns the lines that have a text, newest first, from the id start or, with 0, from the newest.
func (tx *Tx) AuditEntries(text string, start int64, limit int) ([]AuditEntry, error) {
	const query = `
		SELECT id, at, actor, action, subject, detail FROM staff_log
		WHERE id <= ? AND lower(actor || ' ' || action || ' ' || subject || ' ' || detail) LIKE ? ESCAPE '\' ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{cmp.Or(start, math.MaxInt64), Containing(text), limit}, deedColumns)
}

// LastAuditEntryID returns the id of the audit log's newest line, or 0.
func (tx *Tx) LastAuditEntryID() (id int64, err error) {
	err = tx.One(`SELECT coalesce(max(id), 0) FROM staff_log`, nil, &id)
	return id, err
}

// AuditEntriesAfter returns the lines about a subject, such as "player 7", that were added after the line with that id, newest first.
func (tx *Tx) AuditEntriesAfter(id int64, subject string) ([]AuditEntry, error) {
	const query = `SELECT id, at, actor, action, subject, detail FROM staff_log WHERE id > ? AND subject = ? ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{id, subject, pageRows}, deedColumns)
}

func deedColumns(d *AuditEntry) []any {
	return []any{&d.ID, TimeColumn(&d.At), &d.Actor, &d.Action, &d.Subject, &d.Detail}
}
