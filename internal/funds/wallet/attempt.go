package wallet

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// The wait before a call is sent again doubles from the first of these to the second.
	shortestWait = time.Second
	longestWait  = 5 * time.Minute
	// repeatAfter is when a rollback that has succeeded is sent once more, in case its bet has arrived late.
	repeatAfter = time.Minute
)

// attempt is a call from the outbox as it is after it was sent, and what must follow from that.
type attempt struct {
	storedCall

	got answer
	// next is a call to add, or nil.
	next *store.WalletCall
}

// attempt sends a claimed call once. A charge gets the several tries of any bet.
func (w *Wallets) attempt(ctx context.Context, call storedCall) attempt {
	a := attempt{storedCall: call}
	if call.Kind == store.BetCall && call.Amount > 0 {
		inTime, stop := context.WithTimeout(ctx, callLimit)
		defer stop()
		// That this server is stopping is no reason for a debt. The charge is then sent again when its claim runs out.
		if verdict := w.sendBet(inTime, call.Call, call.Attempts == 1); ctx.Err() == nil {
			a.endCharge(verdict)
		}
		return a
	}
	a.got = w.send(ctx, call.Call)
	a.Answer = a.got.String()
	isRollback := call.Kind == store.RollbackCall
	switch {
	case isRollback && a.got.endsRollback() && !call.IsRepeat:
		a.IsRepeat = true
		a.Failures = 0
		a.DueAt = store.Now().Add(repeatAfter)
	case isRollback && a.got.endsRollback() || !isRollback && a.got.Status == statusOK:
		a.finish()
	default:
		if a.got.Status == statusOK {
			a.Answer += " with a balance of 0"
		}
		a.DueAt = store.Now().Add(waitAfter(a.Failures))
		a.Failures++
	}
	return a
}

// waitAfter returns the wait after a failure that has had some others before it.
func waitAfter(failures int) time.Duration { return min(shortestWait<<min(failures, 10), longestWait) }

func (a *attempt) finish() {
	a.State = store.CallDone
	a.Failures = 0
	a.DueAt = time.Time{}
}

// endCharge closes the round of a correction's bet. One that has not stood is left to its table, which makes a debt of it.
func (a *attempt) endCharge(verdict store.Verdict) {
	now := store.Now()
	a.Answer = verdict.Answer
	if verdict.Code == game.DebitAccepted {
		a.finish()
		a.next = new(a.FollowedBy(store.WinCall, store.NewCallID(now, rand.Reader), now))
		return
	}
	a.State = store.CallDeclined
	a.DueAt = now
	if !verdict.IsUntouched {
		a.next = new(a.FollowedBy(store.RollbackCall, store.NewCallID(now, rand.Reader), now))
	}
}

// saveAttempts leaves out any attempt whose call has since been claimed again, or settled by hand.
func saveAttempts(tx *store.Tx, ended []attempt) error {
	rows := store.NewBulkRows(len(ended), "sent TEXT, try BIGINT, became TEXT, due BIGINT, failed BIGINT, repeats BIGINT, said TEXT")
	byID := make(map[string]attempt, len(ended))
	for _, a := range ended {
		repeats := int64(0)
		if a.IsRepeat {
			repeats = 1
		}
		rows.Add(a.ID, int64(a.Attempts), string(a.State), store.OrNull(a.DueAt), int64(a.Failures), repeats, a.Answer)
		byID[a.ID] = a
	}
	const query = `
		UPDATE wallet_calls SET state = became, due_at = due, failures = failed, is_repeat = repeats, answer = said
		FROM bulk_rows WHERE id = sent AND attempts = try AND state = 'open' RETURNING id`
	var id string
	var work store.WalletWork
	zeroBets := store.NewBulkRows(0, "bet TEXT, used TEXT, due BIGINT")
	err := tx.EachWith(rows, query, []any{&id}, func() error {
		switch a := byID[id]; {
		case a.next != nil:
			work.Calls = append(work.Calls, *a.next)
		case a.Kind == store.BetCall && a.State == store.CallDone:
			zeroBets.Add(a.ID, a.token, store.Now().UnixMilli())
		}
		return nil
	})
	if err != nil {
		return err
	}
	return errors.Join(
		tx.SaveWalletWork(work),
		tx.ExecWith(zeroBets, `UPDATE wallet_calls SET token = used FROM bulk_rows WHERE id = bet`),
		tx.ExecWith(zeroBets, `UPDATE wallet_calls SET state = 'open', due_at = due FROM bulk_rows WHERE bet_id = bet AND state = 'waiting'`),
	)
}
