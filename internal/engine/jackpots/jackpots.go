// Package jackpots keeps the jackpot meters up to date. Several tables feed the same pools, so no single table can announce them.
package jackpots

import (
	"bytes"
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// AnnounceInterval is how often [Meters.Announce] should run.
const AnnounceInterval = 500 * time.Millisecond

// Meters shows the jackpot's pools and latest winners. It reads them from the ledger, so they include every command that
// has been answered.
type Meters struct {
	store  *store.Store
	hub    *feed.Hub
	tables *registry.Registry
	// announced is the message that was last sent.
	announced []byte
}

// NewMeters returns the meters for the tables of a registry.
func NewMeters(db *store.Store, hub *feed.Hub, tables *registry.Registry) *Meters {
	return &Meters{store: db, hub: hub, tables: tables}
}

// InLobby returns the jackpot, or nil if no table plays for it.
func (m *Meters) InLobby(ctx context.Context) (*wire.Jackpot, error) {
	return m.readIf(ctx, m.tables.HasJackpot())
}

// AtTable returns the jackpot, or nil if that table does not play for it.
func (m *Meters) AtTable(ctx context.Context, t table.Table) (*wire.Jackpot, error) {
	return m.readIf(ctx, t.Spec().Setup.Jackpot)
}

func (m *Meters) readIf(ctx context.Context, isPlayedFor bool) (*wire.Jackpot, error) {
	if !isPlayedFor {
		return nil, nil //nolint:nilnil // Having no jackpot is an answer, not a failure.
	}
	return store.Get(ctx, m.store, history.Jackpot)
}

// Announce sends the jackpot to the lobby and to the tables that play for it, if it has changed since the last call. It reaches
// only this node's clients, because every node of a cluster calls it. Call it from one goroutine.
func (m *Meters) Announce(ctx context.Context) {
	jackpot, err := m.InLobby(ctx)
	// A failure only delays the meters until the next call. The tables log what is wrong with the database.
	if err != nil || jackpot == nil {
		return
	}
	message := wire.Message{Type: "jackpot", Jackpot: jackpot}.Encode()
	if bytes.Equal(message, m.announced) {
		return
	}
	m.announced = message
	m.hub.Deliver(feed.ToTable(feed.Lobby, message))
	for _, t := range m.tables.All() {
		if spec := t.Spec(); spec.Setup.Jackpot {
			m.hub.Deliver(feed.ToTable(spec.ID, message))
		}
	}
}
