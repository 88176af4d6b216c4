package store

import "time"

// AuditEntry is a line of the audit log: who did what to whom. Every feature writes its own lines, and package auditlog reads them.
type AuditEntry struct {
	// ID and At are filled in when a line is read. [Tx.Log] ignores them.
	ID                             int64
	At                             time.Time
	Actor, Action, Subject, Detail string
}

// Log adds a line to the audit log.
func (tx *Tx) Log(entry AuditEntry) error {
	const query = `INSERT INTO staff_log (at, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?)`
	return tx.Exec(query, Now().UnixMilli(), entry.Actor, entry.Action, entry.Subject, entry.Detail)
}

// AuditEntriesAfter returns the lines about a subject, such as "player 7", that were added after the line with that id, newest first.
// A feature uses it to refuse a change that was asked for on a page which has gone out of date.
func (tx *Tx) AuditEntriesAfter(id int64, subject string) ([]AuditEntry, error) {
	const query = `SELECT id, at, actor, action, subject, detail FROM staff_log WHERE id > ? AND subject = ? ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{id, subject, pageRows}, func(e *AuditEntry) []any {
		return []any{&e.ID, TimeColumn(&e.At), &e.Actor, &e.Action, &e.Subject, &e.Detail}
	})
}
