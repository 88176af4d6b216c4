// Package registry knows which tables a server has. It is the only list of them: other packages ask it each time, and keep no copy.
package registry

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Registry holds a server's tables, whether they run in this process or on another node. The zero value is an empty registry.
// Its methods can be called from any goroutine.
type Registry struct {
	mu      sync.RWMutex
	inOrder []table.Table
	byID    map[string]table.Table
}

// Add puts a table at the end of the lobby. It refuses a second table with the same id.
func (r *Registry) Add(t table.Table) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	id := t.Spec().ID
	if r.byID[id] != nil {
		return fmt.Errorf("there is already a table %q", id)
	}
	if r.byID == nil {
		r.byID = map[string]table.Table{}
	}
	r.byID[id] = t
	r.inOrder = append(r.inOrder, t)
	return nil
}

// Arrange puts the tables in the order of their positions.
func (r *Registry) Arrange(positions map[string]int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// Callers of All may still be reading the old slice.
	r.inOrder = slices.SortedStableFunc(slices.Values(r.inOrder), func(a, b table.Table) int {
		return positions[a.Spec().ID] - positions[b.Spec().ID]
	})
}

// Open starts tables in this process and adds them. It calls seize for the lease that each one commits under.
// After an error, the tables that did start keep running until [Registry.Close].
func (r *Registry) Open(specs []config.Table, seize func(table string) (table.Lease, error), options table.Options) error {
	for _, spec := range specs {
		lease, err := seize(spec.ID)
		if err != nil {
			return err
		}
		opened := table.Open(spec, lease, options)
		if err := r.Add(opened); err != nil {
			opened.Close()
			return err
		}
	}
	return nil
}

// Close stops every table. The tables stay listed, and answer every request as unavailable.
func (r *Registry) Close() {
	for _, t := range r.All() {
		t.Close()
	}
}

// Table returns the table with that id, or an unknown_table refusal.
func (r *Registry) Table(id string) (table.Table, error) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	t, found := r.byID[id]
	if !found {
		return nil, ErrUnknownTable(id)
	}
	return t, nil
}

// ErrUnknownTable returns the refusal for an id that no table has.
func ErrUnknownTable(id string) error {
	return refusal.NotFound("unknown_table", "There is no table %.40q.", id)
}

// Has reports whether there is a table with an id, open or closed.
func (r *Registry) Has(id string) bool {
	_, err := r.Table(id)
	return err == nil
}

// HasExclusive reports whether any table is exclusive.
func (r *Registry) HasExclusive() bool {
	return slices.ContainsFunc(r.All(), func(t table.Table) bool { return t.Spec().Exclusive })
}

// All returns the tables, closed ones included, in the order of the lobby. The caller must not change the slice's elements.
func (r *Registry) All() []table.Table {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Clip(r.inOrder)
}

// Listing returns the lobby as players see it, which is without the hidden tables.
func (r *Registry) Listing() wire.Lobby {
	lobby := r.StaffListing()
	lobby.Tables = slices.DeleteFunc(lobby.Tables, func(listing wire.Listing) bool { return listing.Hidden })
	return lobby
}

// StaffListing returns the tables that are not closed. It leaves out a table whose round is unknown, because it cannot be read or its
// node cannot be reached.
func (r *Registry) StaffListing() wire.Lobby {
	lobby := wire.Lobby{Now: store.Now(), Tables: []wire.Listing{}}
	for _, t := range r.All() {
		if listing := t.Listing(); listing.Round != "" && !listing.Floor.Closed {
			lobby.Tables = append(lobby.Tables, listing)
		}
	}
	return lobby
}

// HasJackpot reports whether any table in the players' lobby plays for the jackpot.
func (r *Registry) HasJackpot() bool {
	return r.HasJackpotAmong(func(config.Table) bool { return true })
}

// HasJackpotAmong is [Registry.HasJackpot] for only some of the tables.
func (r *Registry) HasJackpotAmong(counts func(config.Table) bool) bool {
	return slices.ContainsFunc(r.All(), func(t table.Table) bool {
		spec := t.Spec()
		return spec.Setup.Jackpot && !spec.IsClosed() && !spec.Hidden && counts(spec)
	})
}

// OutsideOrigins returns the origins of the other servers from which players watch the tables' cameras, sorted and each once.
func (r *Registry) OutsideOrigins() []string {
	var origins []string
	for _, t := range r.All() {
		for _, address := range t.Spec().Outside {
			if origin, isPlain := webaddress.OriginOf(address); isPlain {
				origins = append(origins, origin)
			}
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// Nudge is [table.Table.Nudge] for the table with an id, if there is one.
func (r *Registry) Nudge(id string, player ledger.PlayerID) {
	if t, err := r.Table(id); err == nil {
		t.Nudge(player)
	}
}
