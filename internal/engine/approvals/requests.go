package approvals

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// The states of a request. Approved lasts only until the table has answered. Expired is never stored.
const (
	Pending  = "pending"
	Approved = "approved"
	Done     = "done"
	Failed   = "failed"
	Rejected = "rejected"
	Expired  = "expired"
)

const (
	// requestLife is how long a request can be approved.
	requestLife = 24 * time.Hour
	mostWaiting = 200
	mostListed  = 100
)

// Request is a command that needed a second person.
type Request struct {
	wire.Approval

	byID int64
}

// Round returns the id of the round that the command is about.
func (r *Request) Round() string {
	var command struct{ Of, Round string }
	_ = json.Unmarshal(r.Command, &command) // A table has read it.
	return cmp.Or(command.Of, command.Round)
}

// Player returns the player whom the command names, or 0.
func (r *Request) Player() ledger.PlayerID {
	var command struct{ Player ledger.PlayerID }
	_ = json.Unmarshal(r.Command, &command) // In a correction, "player" has cards in place of a number.
	return command.Player
}

func (r *Request) logSubject() string {
	if r.Player() == 0 {
		return store.ParseRoundID(r.Round()).LogSubject()
	}
	return fmt.Sprintf("round %s, player %d", r.Round(), r.Player())
}

// isWaiting is the SQL for a request that somebody still has to deal with. Its argument is the oldest time that has not expired.
const isWaiting = `(state = 'approved' OR state = 'pending' AND at > ?)`

func oldestAlive() time.Time { return store.Now().Add(-requestLife) }

// Waiting returns the requests that somebody still has to deal with, newest first.
func Waiting(tx *store.Tx) ([]Request, error) {
	return requestsWhere(tx, isWaiting, oldestAlive().UnixMilli(), mostWaiting)
}

// WaitingFor returns the waiting requests that are about one round.
func WaitingFor(tx *store.Tx, round string) ([]Request, error) {
	waiting, err := Waiting(tx)
	return slices.DeleteFunc(waiting, func(r Request) bool { return r.Round() != round }), err
}

// Ended returns the latest of the other requests, newest first.
func Ended(tx *store.Tx) ([]Request, error) {
	return requestsWhere(tx, `NOT `+isWaiting, oldestAlive().UnixMilli(), mostListed)
}

// requestsWhere takes the condition's argument, and then the most rows to return.
func requestsWhere(tx *store.Tx, condition string, args ...any) ([]Request, error) {
	const query = `
		SELECT approvals.id, at, table_id, staff_id, name, command, amount, state, decided_by, decided_at, note
		FROM approvals JOIN staff ON staff.id = staff_id WHERE `
	requests, err := store.List(tx, query+condition+` ORDER BY approvals.id DESC LIMIT ?`, args, func(r *Request) []any {
		return []any{
			&r.ID, store.TimeColumn(&r.At), &r.Table, &r.byID, &r.By, store.JSONColumn(&r.Command), &r.Amount,
			&r.State, &r.DecidedBy, store.TimeColumn(&r.DecidedAt), &r.Note,
		}
	})
	for i, r := range requests {
		if r.State == Pending && !r.At.After(oldestAlive()) {
			requests[i].State = Expired
		}
	}
	return requests, err
}

func insert(tx *store.Tx, table string, by game.Sender, command []byte, amount money.Amount) error {
	const query = `
		INSERT INTO approvals (id, at, table_id, staff_id, command, amount, state, decided_by, note)
		VALUES ((SELECT coalesce(max(id), 0) + 1 FROM approvals), ?, ?, ?, ?, ?, 'pending', '', '') RETURNING id`
	// The table has read any bytes that are not UTF-8 as U+FFFD. PostgreSQL would refuse them.
	r := Request{Approval: wire.Approval{Command: json.RawMessage(string([]rune(string(command))))}}
	if err := tx.One(query, []any{store.Now().UnixMilli(), table, by.ID, string(r.Command), amount}, &r.ID); err != nil {
		return err
	}
	detail := fmt.Sprintf("request %d, which moves %s", r.ID, amount)
	return tx.Log(store.AuditEntry{Actor: by.Name, Action: "request-approval", Subject: r.logSubject(), Detail: detail})
}

// change reads a request, lets edit change it, and stores it.
func (a Approvals) change(ctx context.Context, id int64, edit func(*store.Tx, *Request) error) (r Request, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		found, err := requestsWhere(tx, `approvals.id = ?`, id, 1)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return refusal.NotFound("unknown_request", "There is no request %d.", id)
		}
		r = found[0]
		if err := edit(tx, &r); err != nil {
			return err
		}
		const query = `UPDATE approvals SET amount = ?, state = ?, decided_by = ?, decided_at = ?, note = ? WHERE id = ?`
		return tx.Exec(query, r.Amount, r.State, r.DecidedBy, store.OrNull(r.DecidedAt), r.Note, id)
	})
	return r, err
}
