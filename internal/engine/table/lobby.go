package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Table is a table as its users reach it, in this process or on another node. [Runner] explains the methods.
type Table interface {
	Spec() config.Table
	// Listing has no round while the table's owner cannot be reached, or has never been able to read the table.
	Listing() wire.Listing
	Queued() int
	Failures() int64
	Do(ctx context.Context, sender game.Sender, command []byte) (wire.Standing, error)
	Look(ctx context.Context, sender game.Sender) (wire.Table, error)
	Risk(ctx context.Context, sender game.Sender) (wire.Risk, error)
	Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error
	Close()
}

// Lobby is a server's tables, in the order of the settings.
type Lobby []Table

// OpenLobby starts every table in this process, each under the lease that seize gives it.
func OpenLobby[L Lease](specs []config.Table, seize func(table string) (L, error), options Options) (lobby Lobby, _ error) {
	for _, spec := range specs {
		lease, err := seize(spec.ID)
		if err != nil {
			lobby.Close()
			return nil, err
		}
		lobby = append(lobby, Open(spec, lease, options))
	}
	return lobby, nil
}

// CheckSuccession refuses settings that would strand what an earlier run left.
func CheckSuccession(tx *store.Tx, specs []config.Table) error {
	stored, err := tx.Tables()
	if err != nil {
		return err
	}
	for _, old := range stored {
		i := slices.IndexFunc(specs, func(spec config.Table) bool { return spec.ID == old.Table })
		switch {
		case i < 0 && old.Busy:
			return fmt.Errorf("table %q still holds players' money: keep it in the settings until its round or bonus has ended", old.Table)
		case i >= 0 && specs[i].Game.Name != old.Game:
			return fmt.Errorf("table %q has played %s: give the %s table another id", old.Table, old.Game, specs[i].Game.Name)
		}
	}
	return nil
}

// Table returns the table with that id.
func (l Lobby) Table(id string) (Table, error) {
	i := slices.IndexFunc(l, func(t Table) bool { return t.Spec().ID == id })
	if i < 0 {
		return nil, refusal.NotFound("unknown_table", "There is no table %.40q.", id)
	}
	return l[i], nil
}

// Listing returns every table as the lobby shows it.
func (l Lobby) Listing() wire.Lobby {
	lobby := wire.Lobby{Now: store.Now(), Tables: []wire.Listing{}}
	for _, t := range l {
		if listing := t.Listing(); listing.Round != "" {
			lobby.Tables = append(lobby.Tables, listing)
		}
	}
	return lobby
}

// Close stops every table.
func (l Lobby) Close() {
	for _, t := range l {
		t.Close()
	}
}
