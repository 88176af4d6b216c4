// Package approvals keeps the commands that wait for a second person.
//
// A table refuses a void, correction or payment above the set amount, unless its sender carries an approval for that sum. The
// command is then filed here. When someone else approves it, it is sent again under its first sender's name and with its own id,
// so it counts once however often that happens.
package approvals

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Approvals files requests, and carries out those that are approved.
type Approvals struct {
	Store  *store.Store
	Tables *registry.Registry
}

// IsNeeded reports whether err is a table's refusal of a command for want of a second person.
func IsNeeded(err error) bool { return refusal.CodeOf(err) == step.CodeNeedsApproval }

// File stores a command that a table has refused because an approval [IsNeeded]. It returns that refusal, unless it fails itself.
// If the sender has the same command waiting already, under whatever id, that request stays the only one.
func (a Approvals) File(ctx context.Context, table string, by game.Sender, command []byte, refused error) error {
	reason, _ := refusal.Of(refused)
	err := a.Store.Write(ctx, func(tx *store.Tx) error {
		waiting, err := Waiting(tx)
		if err != nil {
			return err
		}
		for _, other := range waiting {
			if other.Table == table && other.byID == by.ID && contentOf(other.Command) == contentOf(command) {
				return nil
			}
		}
		if err := checkIsNew(tx, table, by, command); err != nil {
			return err
		}
		if len(waiting) >= mostWaiting {
			return refusal.Conflict("too_many_requests", "%d requests are waiting for a second person already.", mostWaiting)
		}
		return insert(tx, table, by, command, reason.Amount)
	})
	if err != nil {
		return err
	}
	return refused
}

// checkIsNew refuses the very command of a request that has ended, such as one that a reload sends again after a rejection.
func checkIsNew(tx *store.Tx, table string, by game.Sender, command []byte) error {
	ended, err := Ended(tx)
	for _, other := range ended {
		if other.Table == table && other.byID == by.ID && bytes.Equal(other.Command, bytes.TrimSpace(command)) {
			return other.errDecided()
		}
	}
	return err
}

// contentOf returns a command without its id. For a command about a past round, it also leaves out the round in play.
func contentOf(command []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(command, &fields) // A table has read it.
	delete(fields, "id")
	if fields["of"] != nil {
		delete(fields, "round")
	}
	text, _ := json.Marshal(fields)
	return string(text)
}

// Approve carries a request out. The amount is the one that the approver was shown. After an error of the server or of the
// table, the request stays approved, and approving it again is safe.
func (a Approvals) Approve(ctx context.Context, by game.Sender, id int64, amount money.Amount) (wire.Approval, error) {
	r, err := a.change(ctx, id, func(tx *store.Tx, r *Request) error {
		if r.State == Done {
			return nil
		}
		if err := r.admitApproval(by, amount); err != nil {
			return err
		}
		// An approved request may already have moved its money. Sending it again is the only way to find out, so the checks below
		// must not block that.
		if r.State == Approved {
			return nil
		}
		if err := cmp.Or(r.checkRequester(tx), r.checkIndependence(tx, by)); err != nil {
			return err
		}
		return r.decide(tx, Approved, by.Name, "")
	})
	if err != nil || r.State == Done {
		return r.Approval, err
	}
	t, err := a.Tables.Table(r.Table)
	if err == nil {
		sender := game.Sender{Role: game.RoleSupervisor, ID: r.byID, Name: r.By, Approved: r.Amount}
		_, err = t.Do(ctx, sender, r.Command)
	}
	return a.noteOutcome(ctx, id, err)
}

func (r *Request) admitApproval(by game.Sender, amount money.Amount) error {
	switch {
	case r.State != Pending && r.State != Approved:
		return r.errDecided()
	case by.ID == r.byID:
		return refusal.Forbidden("own_request", "Someone else must approve your request.")
	case amount != r.Amount:
		return errAmountChanged(r.Amount)
	}
	return nil
}

func (r *Request) errDecided() error {
	return refusal.Conflict("request_decided", "Request %d is not waiting any more: it is %s.", r.ID, r.State)
}

func errAmountChanged(amount money.Amount) error {
	return refusal.Conflict("amount_changed", "Nothing was done, because the request now moves %s. Check it again.", amount)
}

// checkRequester refuses the request of someone who could not make it any more.
func (r *Request) checkRequester(tx *store.Tx) error {
	const query = `SELECT role, password <> '' OR EXISTS (SELECT 1 FROM tokens WHERE staff_id = id) FROM staff WHERE id = ?`
	var role game.Role
	var hasAccess bool
	err := tx.One(query, []any{r.byID}, &role, &hasAccess)
	if err == nil && (!hasAccess || !role.Covers(game.RoleSupervisor)) {
		return refusal.Conflict("requester_revoked", "%s is no longer a supervisor, so the request can only be rejected.", r.By)
	}
	return err
}

// checkIndependence keeps an admin from approving their own request under another name. An admin sees each link and token
// that they make, and could use it. So it refuses an approver whose link or token the requester has made recently.
func (r *Request) checkIndependence(tx *store.Tx, approver game.Sender) error {
	hasGiven, err := staff.HasGivenAccess(tx, r.By, approver.Name, r.At.Add(-requestLife))
	if hasGiven {
		return refusal.Forbidden("own_request", "%s made your link or token lately, so someone else must approve their request.", r.By)
	}
	return err
}

// noteOutcome stores what the table has made of an approved request.
func (a Approvals) noteOutcome(ctx context.Context, id int64, outcome error) (wire.Approval, error) {
	refused, isRefusal := refusal.Of(outcome)
	if outcome != nil && (!isRefusal || refused.Kind == refusal.KindUnavailable) {
		return wire.Approval{}, outcome
	}
	r, err := a.change(context.WithoutCancel(ctx), id, func(tx *store.Tx, r *Request) error {
		switch {
		case r.State == Done:
			outcome = nil
		case outcome == nil:
			r.State = Done
		case IsNeeded(outcome):
			outcome = errAmountChanged(refused.Amount)
			err := r.log(tx, r.DecidedBy, "request-changed", "nothing was done, because it now moves "+refused.Amount.String())
			r.Amount = refused.Amount
			r.State = Pending
			r.DecidedBy = ""
			r.DecidedAt = time.Time{}
			return err
		default:
			return r.decide(tx, Failed, r.DecidedBy, refused.Sentence)
		}
		return nil
	})
	return r.Approval, errors.Join(err, outcome)
}

// Reject ends a request that is waiting. Its own sender can do that too.
func (a Approvals) Reject(ctx context.Context, by game.Sender, id int64, reason string) (wire.Approval, error) {
	reason, err := game.Reason(reason)
	if err != nil {
		return wire.Approval{}, err
	}
	r, err := a.change(ctx, id, func(tx *store.Tx, r *Request) error {
		if r.State == Pending {
			return r.decide(tx, Rejected, by.Name, reason)
		}
		return game.Require(r.State == Rejected, r.errDecided())
	})
	return r.Approval, err
}

// decide sets the request's state, and logs it.
func (r *Request) decide(tx *store.Tx, state, by, note string) error {
	r.State = state
	r.DecidedBy = by
	r.DecidedAt = store.Now()
	r.Note = note
	return r.log(tx, by, "request-"+state, note)
}

func (r *Request) log(tx *store.Tx, actor, action, note string) error {
	detail := fmt.Sprintf("request %d by %s, which moves %s", r.ID, r.By, r.Amount)
	if note != "" {
		detail += ": " + note
	}
	return tx.Log(store.AuditEntry{Actor: actor, Action: action, Subject: r.logSubject(), Detail: detail})
}
