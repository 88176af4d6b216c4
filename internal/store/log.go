package store

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// AuditEntry is a line of the audit log: who did what to whom. Every feature writes its own lines, and package auditlog reads them.
type AuditEntry struct {
	// ID and At are filled in when a line is read. [Tx.Log] ignores them.
	ID                             int64
	At                             time.Time
	Actor, Action, Subject, Detail string
}

// TheServer is the actor of what nobody has asked for.
const TheServer = "the server"

// PlayerSubject returns the subject of a line about a player, such as "player 7". Lines are stored and found by it, so it never changes.
func PlayerSubject(player ledger.PlayerID) string { return fmt.Sprint("player ", player) }

// Log adds a line to the audit log. Nothing can be removed from that log, so text that could name a player needs [Tx.LogAbout].
func (tx *Tx) Log(entry AuditEntry) error {
	const query = `INSERT INTO staff_log (at, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?)`
	return tx.Exec(query, Now().UnixMilli(), entry.Actor, entry.Action, entry.Subject, entry.Detail)
}

// LogAbout is [Tx.Log] for a detail that someone has typed about a player, such as the reason for a block. The line gets only a salted
// hash of it. The text is kept beside the log, until that player is erased.
func (tx *Tx) LogAbout(player ledger.PlayerID, entry AuditEntry) error {
	if player == 0 || entry.Detail == "" {
		return tx.Log(entry)
	}
	const query = `INSERT INTO staff_log (at, actor, action, subject, detail, text_hash) VALUES (?, ?, ?, ?, '', ?) RETURNING id`
	salt := rand.Text()
	args := []any{Now().UnixMilli(), entry.Actor, entry.Action, entry.Subject, LogTextHash(player, salt, entry.Detail)}
	if err := tx.One(query, args, &entry.ID); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO log_texts (line, player_id, salt, text) VALUES (?, ?, ?, ?)`, entry.ID, player, salt, entry.Detail)
}

// LogTextHash returns what a line of [Tx.LogAbout] has in place of its text. It starts with the player's number and a space.
func LogTextHash(player ledger.PlayerID, salt, text string) string {
	return fmt.Sprintf("%d %x", player, sha256.Sum256([]byte(salt+" "+text)))
}

// SelectAuditEntries starts a query whose rows go into [AuditEntryColumns].
const SelectAuditEntries = `
	SELECT id, at, actor, action, subject, CASE WHEN text_hash = '' THEN detail ELSE coalesce(text, '(erased)') END
	FROM staff_log LEFT JOIN log_texts ON line = id `

// AuditEntryColumns returns the fields that a row of [SelectAuditEntries] is scanned into.
func AuditEntryColumns(e *AuditEntry) []any {
	return []any{&e.ID, TimeColumn(&e.At), &e.Actor, &e.Action, &e.Subject, &e.Detail}
}

// AuditEntriesAfter returns the lines about a subject, such as "player 7", that were added after the line with that id, newest first.
// A feature uses it to refuse a change that was asked for on a page which has gone out of date.
func (tx *Tx) AuditEntriesAfter(id int64, subject string) ([]AuditEntry, error) {
	const query = SelectAuditEntries + `WHERE id > ? AND subject = ? ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{id, subject, pageRows}, AuditEntryColumns)
}
