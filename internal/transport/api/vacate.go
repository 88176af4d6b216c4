package api

import (
	"context"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/people/staff"
)

const (
	// revokedDealerInterval is how often the server looks for tables that a revoked dealer holds. It has to look,
	// because "sabot staff revoke" runs in another process.
	revokedDealerInterval = time.Second
	// vacateTimeout keeps a table that does not answer from holding up a sign-out.
	vacateTimeout = 5 * time.Second
)

// vacateTablesOf frees the tables of a member of staff who signs out. The table treats this as their own hand-over, so
// it refuses a dealer whose round is in play or held. That dealer can sign in again and finish the round.
func (s *Server) vacateTablesOf(ctx context.Context, who game.Sender) {
	for _, t := range s.lobby.All() {
		if t.Listing().Dealer == who.Name {
			s.vacate(ctx, t, who.Name, who, "Signed out")
		}
	}
}

// watchForRevokedDealers frees the tables of revoked dealers until ctx ends.
func (s *Server) watchForRevokedDealers(ctx context.Context) {
	ticker := time.NewTicker(revokedDealerInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.vacateTablesOfRevoked(ctx)
		}
	}
}

// vacateTablesOfRevoked also frees a table in mid-round, since its dealer cannot come back to finish. That takes a
// supervisor's role. The sender has no name, so the log shows the hand-over as the table's own.
func (s *Server) vacateTablesOfRevoked(ctx context.Context) {
	for _, t := range s.lobby.All() {
		dealer := t.Listing().Dealer
		if dealer == "" {
			continue
		}
		// If the database cannot be read, the health check says so, and the next look tries again.
		revoked, err := staff.IsRevoked(ctx, s.store, dealer)
		if err == nil && revoked {
			s.vacate(ctx, t, dealer, game.Sender{Role: game.RoleSupervisor}, "The access of "+dealer+" was revoked")
		}
	}
}

// vacate sends a hand-over as sender, if the named dealer still holds the table.
func (s *Server) vacate(ctx context.Context, t table.Table, dealer string, sender game.Sender, reason string) {
	ctx, cancel := context.WithTimeout(ctx, vacateTimeout)
	defer cancel()
	seen, err := t.Look(ctx, sender)
	if err == nil && seen.Dealer == dealer {
		// Nodes that see the same state send the same id, so the table hands over once.
		id := fmt.Sprintf("vacate-%d", seen.Seq)
		_, err = t.Submit(ctx, sender, table.Command{ID: id, Round: seen.Round, Move: game.HandOver(reason)})
	}
	if _, refused := refusal.Of(err); err != nil && !refused {
		s.log.Warn("a table could not be freed", "table", t.Spec().ID, "dealer", dealer, "error", err)
	}
}
