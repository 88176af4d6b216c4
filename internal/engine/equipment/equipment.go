// Package equipment tells the tables what their studios' equipment does: what a card-reading shoe reports, and whether there is
// video. Each node does so for the tables that it runs, so a shoe is connected to one node at a time.
package equipment

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// checkInterval is how often the tables' settings, their owners and their video are looked at.
	checkInterval = 250 * time.Millisecond
	// retryInterval is the wait before a move is sent again to a table that did not answer.
	retryInterval = 100 * time.Millisecond
)

// Equipment follows the studios of all tables.
type Equipment struct {
	Tables *registry.Registry
	// Listen passes a shoe's signals to its table until the context ends.
	Listen func(context.Context, shoereader.Link, ShoeTable)
	// HasVideo reports whether a table's main camera is showing anything.
	HasVideo func(table string) bool
	Log      *slog.Logger

	shoes map[string]*shoe
}

// Run returns once the context has ended and every shoe is disconnected.
func (e *Equipment) Run(ctx context.Context) {
	e.shoes = map[string]*shoe{}
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		for _, t := range e.Tables.All() {
			e.followShoe(ctx, t)
			e.followVideo(ctx, t)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	for _, s := range e.shoes {
		s.disconnect()
	}
}

// isOpenHere reports whether this node runs a table, and the table can take a move from its equipment.
func isOpenHere(t table.Table, listing wire.Listing) bool {
	return t.RunsHere() && listing.Round != "" && !listing.Floor.Closed
}

// followVideo makes one attempt, because the next check makes another.
func (e *Equipment) followVideo(ctx context.Context, t table.Table) {
	spec := t.Spec()
	listing := t.Listing()
	isMissing := spec.RequireVideo && !e.HasVideo(spec.ID)
	if !isOpenHere(t, listing) || listing.Floor.NoVideo == isMissing {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, _ = t.Submit(ctx, game.TheTable, table.Command{ID: rand.Text(), Round: listing.Round, Move: game.SetVideo{IsMissing: isMissing}})
}

// submit sends a move until the table has carried it out or refused it. The id stays the same, so the move counts once.
func submit(ctx context.Context, t table.Table, move game.Move) error {
	id := rand.Text()
	for {
		_, err := t.Submit(ctx, game.TheTable, table.Command{ID: id, Round: t.Listing().Round, Move: move})
		if !isWorthRetrying(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(retryInterval):
		}
	}
}

func isWorthRetrying(err error) bool {
	switch refusal.CodeOf(err) {
	case "wrong_round", "busy", "outcome_unknown", "unavailable", "table_set_aside":
		return true
	}
	return false
}
