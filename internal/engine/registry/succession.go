package registry

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/store"
)

// CheckSuccession compares the tables that are about to start with those in the database. It refuses to drop a table that still
// holds players' money, and to give a table's id to another game.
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
