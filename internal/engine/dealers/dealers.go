// Package dealers frees a table when its dealer signs out or loses their access, so that another dealer can take it.
package dealers

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

// CheckInterval is how often [Dealers.FreeTablesOfRevoked] should run. It has to poll, because "sabot staff revoke" runs in
// another process.
const CheckInterval = time.Second

// handOverTimeout keeps a table that does not answer from holding up a sign-out.
const handOverTimeout = 5 * time.Second

// Dealers ties the tables to the access of the staff who deal at them.
type Dealers struct {
	Store  *store.Store
	Tables *registry.Registry
	Log    *slog.Logger
}

// SignOut frees the tables of a member of staff, and ends their session.
//
// A table treats this as the dealer's own hand-over, so it refuses while a round is in play or held. The dealer then keeps
// the table, and can sign in again to finish the round.
func (d Dealers) SignOut(ctx context.Context, member game.Sender, token string) error {
	for _, t := range d.Tables.All() {
		if t.Listing().Dealer == member.Name {
			d.handOver(ctx, t, member.Name, member, "Signed out")
		}
	}
	return staff.SignOut(ctx, d.Store, token)
}

// FreeTablesOfRevoked frees every table whose dealer has been revoked.
//
// It does so even in the middle of a round, because that dealer cannot come back to finish it. Such a hand-over needs a
// supervisor's role. Its sender has no name, so the log shows it as the table's own action.
func (d Dealers) FreeTablesOfRevoked(ctx context.Context) {
	for _, t := range d.Tables.All() {
		dealer := t.Listing().Dealer
		if dealer == "" {
			continue
		}
		// If the database cannot be read, the health check reports it, and the next call tries again.
		isRevoked, err := staff.IsRevoked(ctx, d.Store, dealer)
		if err == nil && isRevoked {
			d.handOver(ctx, t, dealer, game.Sender{Role: game.RoleSupervisor}, "The access of "+dealer+" was revoked")
		}
	}
}

// handOver sends a hand-over command as sender, if the named dealer still holds the table.
func (d Dealers) handOver(ctx context.Context, t table.Table, dealer string, sender game.Sender, reason string) {
	ctx, cancel := context.WithTimeout(ctx, handOverTimeout)
	defer cancel()
	view, err := t.Look(ctx, sender)
	if err == nil && view.Dealer == dealer {
		// Nodes that see the same state send the same idempotency key, so the table hands over once.
		id := fmt.Sprintf("vacate-%d", view.Seq)
		_, err = t.Submit(ctx, sender, table.Command{ID: id, Round: view.Round, Move: game.HandOver(reason)})
	}
	if _, isRefusal := refusal.Of(err); err != nil && !isRefusal {
		d.Log.Warn("a table could not be freed", "table", t.Spec().ID, "dealer", dealer, "error", err)
	}
}
