package wallet

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

const (
	// WebhookInterval is how often [Wallets.SendAlerts] should run.
	WebhookInterval = time.Second
	// AlertSignatureHeader has the signature of an alert's body, which is made like that of a call to a wallet.
	AlertSignatureHeader = "X-Sabot-Signature"
)

// alertCall is a call to the webhook that this node has claimed.
type alertCall struct {
	id       string
	body     []byte
	attempts int
}

// SendAlerts sends the alerts that are due to the webhook, oldest first, until none is left or one fails. As in the rest of the outbox,
// a call is sent until it has succeeded, so the receiver can get it twice.
func (w *Wallets) SendAlerts(ctx context.Context) {
	for {
		call, err := w.claimAlert(ctx)
		if err != nil {
			return
		}
		answer, due := "", time.Time{}
		if err = w.postAlert(ctx, call.body); err != nil {
			answer = fmt.Sprintf("%.*s", longestAnswerShown, strings.ToValidUTF8(err.Error(), " "))
			due = store.Now().Add(waitAfter(call.attempts - 1))
		}
		// If this fails, the call is sent again when its claim runs out.
		saveErr := w.Store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
			return tx.Exec(`UPDATE webhook_calls SET due_at = ?, answer = ? WHERE id = ?`, store.OrNull(due), answer, call.id)
		})
		if err != nil || saveErr != nil {
			return
		}
	}
}

// claimAlert looks before it writes, since there is seldom anything to send.
func (w *Wallets) claimAlert(ctx context.Context) (call alertCall, _ error) {
	now := store.Now()
	err := w.Store.Read(ctx, func(tx *store.Tx) error {
		return tx.One(`SELECT id FROM webhook_calls WHERE due_at <= ? ORDER BY due_at, id LIMIT 1`, []any{now.UnixMilli()}, &call.id)
	})
	if err != nil {
		return call, err
	}
	err = w.Store.Write(ctx, func(tx *store.Tx) error {
		const claim = `UPDATE webhook_calls SET due_at = ?, attempts = attempts + 1 WHERE id = ? AND due_at <= ? RETURNING body, attempts`
		return tx.One(claim, []any{now.Add(claimTime).UnixMilli(), call.id, now.UnixMilli()}, &call.body, &call.attempts)
	})
	return call, err
}

// postAlert follows no redirect, and keeps nothing of the answer but its status.
func (w *Wallets) postAlert(ctx context.Context, body []byte) error {
	ctx, stop := context.WithTimeout(ctx, callLimit)
	defer stop()
	key, err := w.Keys.current(ctx)
	if err != nil {
		return err
	}
	request, err := signedRequest(ctx, key, w.Config.Risk.WebhookURL, AlertSignatureHeader, body)
	if err != nil {
		return err
	}
	response, err := w.Transport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("HTTP %d", response.StatusCode)
	}
	return nil
}
