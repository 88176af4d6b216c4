package wallet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// This file is what staff see of the calls, and what they can do about them.

const (
	// A call is stuck once it has failed this often in a row, or is this old and has never succeeded.
	failuresUntilStuck = 3
	stuckAfter         = time.Minute

	// MostStuckListed bounds the result of [Wallets.Stuck].
	MostStuckListed = 200
	callsPerPage    = 1000
)

// isStuck is the SQL for a stuck call in the table c. Its arguments are those from stuckArgs.
const isStuck = `c.due_at IS NOT NULL AND (c.failures >= ?1 OR c.is_repeat = 0 AND c.at < ?2)`

func stuckArgs() []any { return []any{failuresUntilStuck, store.Now().Add(-stuckAfter).UnixMilli()} }

// ShownCall is a call as staff see it. It has no token.
type ShownCall struct {
	store.WalletCall

	Operator, User, Currency string
	Attempts                 int
	Answer                   string
	// Owed is the money that has not reached the player because of this call, and OwingID the call that would bring it. For a bet of 0,
	// that is the win which waits for it. Both are set only in a stuck call.
	Owed    money.Amount
	OwingID string
	// IsRepeat is true of a rollback that has succeeded once.
	IsRepeat bool
}

func (c storedCall) shown() ShownCall {
	return ShownCall{
		WalletCall: c.WalletCall, Operator: c.Operator, User: c.User, Currency: c.Currency, Attempts: c.Attempts, Answer: c.Answer,
		IsRepeat: c.IsRepeat,
	}
}

// Backlog counts an operator's calls that are not finished, and those of them that are stuck.
type Backlog struct{ Open, Stuck int }

// Backlogs returns the backlog of each operator who has one.
func (w *Wallets) Backlogs(ctx context.Context) (map[string]Backlog, error) {
	const query = `
		SELECT operator_id, count(*), count(CASE WHEN ` + isStuck + ` THEN 1 END) FROM wallet_calls c WHERE due_at IS NOT NULL GROUP BY 1`
	all := map[string]Backlog{}
	var operator string
	var backlog Backlog
	err := w.Store.Read(ctx, func(tx *store.Tx) error {
		return tx.Each(query, stuckArgs(), []any{&operator, &backlog.Open, &backlog.Stuck}, func() error {
			all[operator] = backlog
			return nil
		})
	})
	return all, err
}

// Stuck returns the oldest stuck calls of an operator, or of all if the operator is empty.
func (w *Wallets) Stuck(ctx context.Context, operator string) (stuck []ShownCall, _ error) {
	const ending = `WHERE ` + isStuck + ` AND CAST(?3 AS TEXT) IN ('', c.operator_id) ORDER BY c.at, c.id LIMIT ?4`
	err := w.Store.Read(ctx, func(tx *store.Tx) error {
		calls, err := w.listCalls(tx, ending, append(stuckArgs(), operator, MostStuckListed)...)
		for _, call := range calls {
			shown, owedErr := call.withOwed(tx)
			err = errors.Join(err, owedErr)
			stuck = append(stuck, shown)
		}
		return err
	})
	return stuck, err
}

// withOwed returns a call with the money that it holds up. A bet of 0 holds up its win, and a rollback gives back its bet.
func (c storedCall) withOwed(tx *store.Tx) (ShownCall, error) {
	const query = `SELECT coalesce(max(amount), 0), coalesce(max(id), '') FROM wallet_calls WHERE bet_id = ? AND kind = ?`
	shown := c.shown()
	if c.Kind == store.RollbackCall {
		shown.OwingID = c.ID
		err := tx.One(query, []any{c.Bet, string(store.BetCall)}, &shown.Owed, new(string))
		return shown, err
	}
	err := tx.One(query, []any{c.Bet, string(store.WinCall)}, &shown.Owed, &shown.OwingID)
	if c.Kind == store.BetCall && c.Amount != 0 {
		shown.OwingID = c.ID
	}
	return shown, err
}

// Retry has an operator's calls that have failed sent again at once. With an id, it is only that call.
func (w *Wallets) Retry(ctx context.Context, operator, id string) error {
	const query = `
		UPDATE wallet_calls SET due_at = ?1
		WHERE operator_id = ?2 AND due_at > ?1 AND state = 'open' AND failures > 0 AND CAST(?3 AS TEXT) IN ('', id)`
	defer w.Wake()
	return w.Store.Write(ctx, func(tx *store.Tx) error { return tx.Exec(query, store.Now().UnixMilli(), operator, id) })
}

// Settle records that a stuck call has been dealt with outside Sabot, so that it is not sent again. With a bet of 0 it settles its win.
// It refuses a call that is not stuck, such as one that has gone through meanwhile, unless that has been settled already.
func (w *Wallets) Settle(ctx context.Context, by, id, reason string) error {
	reason, err := game.Reason(reason)
	if err != nil {
		return err
	}
	return w.Store.Write(ctx, func(tx *store.Tx) error {
		const ending = `WHERE c.id = ?3 AND (c.state = 'settled' OR c.state = 'open' AND (c.kind <> 'bet' OR c.amount = 0) AND ` + isStuck + `)`
		calls, err := w.listCalls(tx, ending, append(stuckArgs(), id)...)
		if err != nil || len(calls) == 0 {
			const notStuck = "That call is not stuck any more, so nothing was settled. Do not pay it by hand."
			return cmp.Or[error](err, refusal.Conflict("not_stuck", notStuck))
		}
		call := calls[0]
		if call.State == store.CallSettled {
			return nil
		}
		const query = `UPDATE wallet_calls SET state = 'settled', due_at = NULL WHERE bet_id = ? AND state IN ('open', 'waiting')`
		owing, err := call.withOwed(tx)
		kind := call.Kind
		if kind == store.BetCall {
			kind = store.WinCall
		}
		detail := fmt.Sprintf("%s %s of %s %s, round %s: %s", kind, owing.OwingID, owing.Owed, call.Currency, call.Round, reason)
		entry := store.AuditEntry{Actor: by, Action: "settle-call", Subject: store.PlayerSubject(call.Player), Detail: detail}
		return errors.Join(err, tx.Exec(query, call.Bet), tx.LogAbout(call.Player, entry))
	})
}

// EachCall visits an operator's calls from a period, oldest first. It holds no transaction open while it visits them.
func (w *Wallets) EachCall(ctx context.Context, operator string, from, until time.Time, visit func(ShownCall)) error {
	// An id starts with its call's time, so the period is a range of ids.
	firstID := func(at time.Time) string { return store.NewCallID(at, bytes.NewReader(make([]byte, 16)))[:13] }
	const ending = `WHERE c.id > ? AND c.id < ? AND c.operator_id = ? ORDER BY c.id LIMIT ?`
	for after := firstID(from); ; {
		calls, err := store.Get(ctx, w.Store, func(tx *store.Tx) ([]storedCall, error) {
			return w.listCalls(tx, ending, after, firstID(until), operator, callsPerPage)
		})
		if err != nil || len(calls) == 0 {
			return err
		}
		for _, call := range calls {
			visit(call.shown())
		}
		after = calls[len(calls)-1].ID
	}
}

// RoundOf returns the player and the round of one of an operator's calls. A wallet's name for a round is the id of a call too.
func (w *Wallets) RoundOf(ctx context.Context, operator, id string) (link operators.RoundLink, _ error) {
	var round store.RoundID
	const query = `SELECT player_id, book, round FROM wallet_calls WHERE id = ? AND operator_id = ?`
	err := store.ErrNotFound
	if uuid.Validate(id) == nil {
		err = w.Store.Read(ctx, func(tx *store.Tx) error {
			return tx.One(query, []any{strings.ToLower(id), operator}, &link.Player, &round.Book, &round.Number)
		})
	}
	if errors.Is(err, store.ErrNotFound) {
		return link, refusal.NotFound("unknown_round", "There is no transaction or round %.60q.", id)
	}
	link.Round = round.String()
	return link, err
}
