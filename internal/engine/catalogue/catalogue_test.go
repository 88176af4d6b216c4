package catalogue_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

const (
	certainBonus = "[jackpot]\nstake_per_bonus = \"2000\"\nweights = { clubs = 1000000000 }\n"
	solo         = "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\nmax_bet = \"2000\"\n"
	dice         = "[[table]]\nid = \"dice\"\ngame = \"dice52\"\n"
)

func TestABonusAtATableThatHasLeftTheFileIsPaidThoughItsPlayerNeverReturns(t *testing.T) {
	cfg, err := config.Parse([]byte(certainBonus + solo))
	gametest.Must(t, err)
	room := tabletest.Open(t, t.TempDir(), 2000_00, cfg.Tables...)
	tables := &catalogue.Catalogue{Store: room.DB, Config: cfg, Tables: room.Registry, Log: slog.New(slog.DiscardHandler)}
	read := func(text string) error {
		file, err := config.Parse([]byte(text))
		gametest.Must(t, err)
		_, err = tables.ReadFile(t.Context(), file, func(*store.Tx) error { return nil })
		return err
	}
	gametest.Must(t, read(certainBonus+solo))
	room.Do(0, gametest.Order{Sender: game.PlayerSender(1), Type: "deal", Fields: map[string]any{"bets": map[string]any{"tie": "2000"}}})
	before := room.Balances()[ledger.Player(1)]

	if err := read("[jackpot]\ncontribution = \"50%\"\n" + dice); err == nil || !strings.Contains(err.Error(), `table "solo"`) {
		t.Errorf("a jackpot under which the table could not run gives %v", err)
	}
	gametest.Must(t, read(certainBonus+dice))
	specs, err := tables.Load(t.Context())
	gametest.Must(t, err)
	for _, spec := range specs {
		if spec.ID == "solo" {
			room.Lobby[0].Change(spec)
		}
	}
	room.MoveClock(6 * time.Minute)
	tables.FinishAbandoned(t.Context())
	if won := room.Balances()[ledger.Player(1)] - before; won != 7_00 {
		t.Errorf("the player has won %s", won)
	}
	room.Audit()
}
