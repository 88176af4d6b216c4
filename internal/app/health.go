package app

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/store"
)

var errUnwritable = errors.New("the database cannot be written to")

// health finds out whether this server can take bets.
type health struct {
	store *store.Store
	// node is nil on a lone server.
	node *cluster.Node
	log  *slog.Logger
	// isUnwritable is the previous check's result, so that an outage is logged once.
	isUnwritable atomic.Bool
}

// check returns why the server should get no players, or nil. Anyone can read the result, so the database's own error goes
// only to the log.
func (h *health) check(ctx context.Context) error {
	err := h.store.Health(ctx)
	wasUnwritable := h.isUnwritable.Swap(err != nil)
	if err != nil {
		if !wasUnwritable {
			h.log.Error(errUnwritable.Error(), "error", err)
		}
		return errUnwritable
	}
	if h.node != nil {
		return h.node.Health()
	}
	return nil
}
