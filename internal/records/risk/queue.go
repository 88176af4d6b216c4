package risk

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// mostEvidence is how many of an alert's latest facts are kept.
const mostEvidence = 40

// Alert is an item of the review queue. Its Finding has the latest summary and time, and the evidence of all findings.
type Alert struct {
	Finding
	ID       int64     `json:"alert_id"`
	RaisedAt time.Time `json:"raised_at"`
	// Times counts the findings.
	Times       int64     `json:"times"`
	DismissedAt time.Time `json:"dismissed_at,omitzero"`
	DismissedBy string    `json:"dismissed_by,omitempty"`
}

// IsOpen reports whether the alert still waits for staff.
func (a Alert) IsOpen() bool { return a.DismissedAt.IsZero() }

const selectAlerts = `
	SELECT id, kind, subject, player_id, partner_id, raised_at, updated_at, times, summary, evidence, dismissed_at, dismissed_by FROM alerts `

func alertColumns(a *Alert) []any {
	return []any{
		&a.ID, &a.Kind, &a.Subject, &a.Player, &a.Partner, store.TimeColumn(&a.RaisedAt), store.TimeColumn(&a.At), &a.Times, &a.Summary,
		store.JSONColumn(&a.Evidence), store.TimeColumn(&a.DismissedAt), &a.DismissedBy,
	}
}

// Queue raises alerts.
type Queue struct {
	// HasWebhook has each finding put into the webhook's outbox too.
	HasWebhook bool
}

// Raise adds a finding to the open alert of its kind and subject, or opens one.
func (q Queue) Raise(tx *store.Tx, f Finding) error {
	a := Alert{RaisedAt: store.Now()}
	err := tx.One(selectAlerts+`WHERE kind = ? AND subject = ? AND dismissed_at IS NULL`, []any{f.Kind, f.Subject}, alertColumns(&a)...)
	if errors.Is(err, store.ErrNotFound) {
		err = tx.One(`SELECT coalesce(max(id), 0) + 1 FROM alerts`, nil, &a.ID)
	}
	if err != nil {
		return err
	}
	all := append(game.List(a.Evidence), f.Evidence...)
	evidence, _ := json.Marshal(all[max(len(all)-mostEvidence, 0):]) // It has only text.
	a.Finding = f
	a.Times++
	const query = `
		INSERT INTO alerts (id, kind, subject, player_id, partner_id, raised_at, updated_at, times, summary, evidence)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET
			updated_at = excluded.updated_at, times = excluded.times, summary = excluded.summary, evidence = excluded.evidence`
	err = tx.Exec(query, a.ID, a.Kind, a.Subject, a.Player, a.Partner, a.RaisedAt.UnixMilli(), a.At.UnixMilli(),
		a.Times, a.Summary, string(evidence))
	if err != nil || !q.HasWebhook {
		return err
	}
	return addCall(tx, a)
}

// addCall stores the whole body, so that every attempt sends the same bytes.
func addCall(tx *store.Tx, a Alert) error {
	now := store.Now()
	call := struct {
		ID string `json:"id"`
		Alert
	}{store.NewCallID(now, rand.Reader), a}
	body, err := json.Marshal(call)
	const query = `INSERT INTO webhook_calls (id, alert_id, body, due_at) VALUES (?, ?, ?, ?)`
	return errors.Join(err, tx.Exec(query, call.ID, a.ID, string(body), now.UnixMilli()))
}

// Filter selects alerts. Its zero value selects all.
type Filter struct {
	OnlyOpen, OnlyDismissed bool
	Kind                    Kind
	Player                  ledger.PlayerID
}

// Alerts returns some alerts, newest first. It starts at the id start, or at the newest if that is 0.
func Alerts(tx *store.Tx, f Filter, start int64, limit int) ([]Alert, error) {
	query := selectAlerts + `WHERE id <= ? AND CAST(? AS TEXT) IN ('', kind) AND CAST(? AS BIGINT) IN (0, player_id, partner_id)`
	if f.OnlyOpen {
		query += ` AND dismissed_at IS NULL`
	}
	if f.OnlyDismissed {
		query += ` AND dismissed_at IS NOT NULL`
	}
	return store.List(tx, query+` ORDER BY id DESC LIMIT ?`, []any{cmp.Or(start, math.MaxInt64), f.Kind, f.Player, limit}, alertColumns)
}

// Find returns one alert.
func Find(tx *store.Tx, id int64) (a Alert, err error) {
	if err = tx.One(selectAlerts+`WHERE id = ?`, []any{id}, alertColumns(&a)...); errors.Is(err, store.ErrNotFound) {
		err = refusal.NotFound("unknown_alert", "There is no alert %d.", id)
	}
	return a, err
}
