package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
)

// Lobby is a server's running tables, in the order of the settings.
type Lobby []*Table

// OpenLobby starts every table, unless the settings would strand what an earlier run left.
func OpenLobby(ctx context.Context, specs []config.Table, options Options) (Lobby, error) {
	if err := options.Store.Write(ctx, func(tx *store.Tx) error { return checkSuccession(tx, specs) }); err != nil {
		return nil, err
	}
	var lobby Lobby
	for _, spec := range specs {
		t, err := Open(spec, options)
		if err != nil {
			lobby.Close()
			return nil, err
		}
		lobby = append(lobby, t)
	}
	return lobby, nil
}

func checkSuccession(tx *store.Tx, specs []config.Table) error {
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
func (l Lobby) Table(id string) (*Table, error) {
	i := slices.IndexFunc(l, func(t *Table) bool { return t.spec.ID == id })
	if i < 0 {
		return nil, refusal.NotFound("unknown_table", "There is no table %.40q.", id)
	}
	return l[i], nil
}

// Listing returns every table as the lobby shows it.
func (l Lobby) Listing() wire.Lobby {
	lobby := wire.Lobby{Now: store.Now()}
	for _, t := range l {
		lobby.Tables = append(lobby.Tables, t.Listing())
	}
	return lobby
}

// Close stops every table.
func (l Lobby) Close() {
	for _, t := range l {
		t.Close()
	}
}
