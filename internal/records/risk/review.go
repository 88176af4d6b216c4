package risk

import (
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

const longestNote, mostNotesShown = 400, 200

// Note is what a member of staff has written about an alert. An erasure of one of the alert's players deletes it.
type Note struct {
	At     time.Time `json:"at"`
	Author string    `json:"author"`
	Text   string    `json:"text"`
}

// NotesOn returns an alert's notes, newest first.
func NotesOn(tx *store.Tx, alert int64) ([]Note, error) {
	const query = `SELECT at, author, text FROM alert_notes WHERE alert_id = ? ORDER BY at DESC LIMIT ?`
	return store.List(tx, query, []any{alert, mostNotesShown}, func(n *Note) []any {
		return []any{store.TimeColumn(&n.At), &n.Author, &n.Text}
	})
}

// Review is something that a member of staff does with an alert.
type Review struct {
	Alert int64
	// Key is an idempotency key for the note.
	Key, By, Text string
}

func (r Review) log(tx *store.Tx, action string) error {
	return tx.Log(store.AuditEntry{Actor: r.By, Action: action, Subject: fmt.Sprint("alert ", r.Alert)})
}

// AddNote stores the review's text. A second call with the same key stores nothing.
func (r Review) AddNote(tx *store.Tx) error {
	text, err := plaintext.Line(r.Text, longestNote)
	if err != nil {
		return refusal.Invalid("bad_remark", "The note %s.", err)
	}
	if _, err := Find(tx, r.Alert); err != nil {
		return err
	}
	const query = `INSERT INTO alert_notes (alert_id, request_id, at, author, text) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING at`
	if err := tx.One(query, []any{r.Alert, r.Key, store.Now().UnixMilli(), r.By, text}, new(int64)); err != nil {
		return store.IgnoreNotFound(err)
	}
	return r.log(tx, "add-note")
}

// Dismiss takes an alert out of the queue, with the review's text as a note. Seen is [Alert.Times] as the reviewer saw it: an alert
// that has had a finding since is not dismissed. One that is dismissed already only gets the note.
func (r Review) Dismiss(tx *store.Tx, seen int64) error {
	a, err := Find(tx, r.Alert)
	if err != nil {
		return err
	}
	if a.IsOpen() && a.Times != seen {
		return refusal.Conflict("alert_changed", "The alert has new evidence since you opened it, so it was not dismissed.")
	}
	if err := r.AddNote(tx); err != nil || !a.IsOpen() {
		return err
	}
	const query = `UPDATE alerts SET dismissed_at = ?, dismissed_by = ? WHERE id = ?`
	return errors.Join(tx.Exec(query, store.Now().UnixMilli(), r.By, a.ID), r.log(tx, "dismiss-alert"))
}

// Deliveries says how an alert's calls to the webhook have fared.
type Deliveries struct {
	Delivered, Waiting int64
	// Answer is the last one that a call which is still waiting has had.
	Answer string
}

// DeliveriesOf counts the calls of one alert, or of all if the id is 0.
func DeliveriesOf(tx *store.Tx, alert int64) (d Deliveries, err error) {
	const query = `
		SELECT count(*) - count(due_at), count(due_at), coalesce(max(CASE WHEN due_at IS NOT NULL THEN answer END), '')
		FROM webhook_calls WHERE CAST(? AS BIGINT) IN (0, alert_id)`
	err = tx.One(query, []any{alert}, &d.Delivered, &d.Waiting, &d.Answer)
	return d, err
}
