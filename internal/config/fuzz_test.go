package config_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/games"
)

func FuzzSettingsGiveTablesOrAnError(f *testing.F) {
	f.Add(games.DefaultLobby)
	f.Add([]byte(table + "max_exposure = \"9\"\n[table.bets.tie]\npays = \"7:1\"\n[table.barcodes]\n\"01\" = \"7H\"\n"))
	f.Add([]byte("[jackpot]\ncontribution = \"0.4%\"\nweights = { clubs = 7 }\n[network]\ntrusted_proxies = [\"10.0.0.0/8\"]\n" + solo))
	f.Add([]byte("table = [{ id = \"d\", game = \"dice52\", board = { ladder = [\"4:1\"], chip_fields = [{ field = 52, pays = 9 }] } }]"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := config.Parse(file); err == nil && len(c.Tables) == 0 {
			t.Errorf("%q gives no table", file)
		}
	})
}
