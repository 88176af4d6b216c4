package api

import (
	"bytes"
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const meterInterval = 500 * time.Millisecond

// jackpotIf reads the jackpot from the ledger, so that it includes every command that has been answered.
func (s *Server) jackpotIf(ctx context.Context, wanted bool) (*wire.Jackpot, error) {
	if !wanted {
		return nil, nil //nolint:nilnil // No jackpot is the answer, not a failure.
	}
	return store.Get(ctx, s.store, history.Jackpot)
}

// runMeters tells the tables that play for the jackpot of its changes, whichever table made them. Each node tells its own readers.
func (s *Server) runMeters(ctx context.Context) {
	ticks := time.NewTicker(meterInterval)
	defer ticks.Stop()
	var told []byte
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
		// A failure delays the meters by one tick, and the tables log what is wrong with the store.
		jackpot, err := store.Get(ctx, s.store, history.Jackpot)
		message := wire.Message{Type: "jackpot", Jackpot: jackpot}.Encode()
		if err != nil || bytes.Equal(message, told) {
			continue
		}
		told = message
		for _, t := range s.lobby.All() {
			if spec := t.Spec(); spec.Setup.Jackpot {
				s.hub.Deliver(feed.ToTable(spec.ID, message))
			}
		}
	}
}
