package store_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestOnlyANewInstallationGoesByItsCurrencysDecimals(t *testing.T) {
	install := func(earlier, currency string) (in store.Installation, err error) {
		db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToServe)
		gametest.Must(t, err)
		defer db.Close()
		err = db.Write(t.Context(), func(tx *store.Tx) (err error) {
			if earlier != "" {
				// These are the columns that format 1 has filled in.
				gametest.Must(t, tx.Exec(`INSERT INTO installation (only_row, id, money, currency) VALUES (1, 'a', 'play', ?)`, earlier))
			}
			in, err = tx.Install("play", currency)
			return err
		})
		return in, err
	}
	if _, err := install("", "KWD"); err == nil || !strings.Contains(err.Error(), "KWD has 3 decimals") {
		t.Errorf("a new installation in dinars gets %v", err)
	}
	for _, each := range []struct {
		earlier, currency string
		isWhole           bool
	}{{"", "JPY", true}, {"", "HUF", false}, {"JPY", "JPY", false}, {"KWD", "KWD", false}} {
		if in, err := install(each.earlier, each.currency); err != nil || in.IsWhole != each.isWhole {
			t.Errorf("%+v gives %+v, %v", each, in, err)
		}
	}
}
