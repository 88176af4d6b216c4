package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// In the frozen database, player 1 has paid in 10,000.00 and holds 7,982.50, and their limits and session started from zero.
func TestALimitAndASessionOfFormat1RunOnAfterTheUpgrade(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in, kept := unpack(t, releasedFormats+"/1.json")
		// The stored session and periods have long ended. A period that starts in the future goes on whenever the test runs.
		now := time.Now().UnixMilli()
		execute(t, in.where(), fmt.Sprintf(`
			UPDATE players SET session_start = %[1]d, last_stake = %[1]d, reminded = %[1]d,
				guard = replace(replace(guard, '"2026-', '"2999-'), '90000.00', '2030.00')
			WHERE id = 1`, now))
		// Whether the frozen tables still take bets depends on the date.
		const freshTable = "\n[[table]]\nid = \"fresh\"\ngame = \"dice52\"\ndealer = \"human\"\nbetting_time = \"1h\""
		gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "sabot.toml"), []byte(kept.Settings+freshTable), 0o600))
		server := in.serve()
		server.As(kept.Tokens["admin"]).Do("fresh", "open")
		player := server.As(kept.Tokens["player"])

		shown := apitest.Into[wire.Me](player.Get("/me")).Protection
		if shown.SessionStart.UnixMilli() != now || shown.EvenAt != 10000_00 {
			t.Errorf("the session is %+v", shown)
		}
		if want := (protection.LossLimit{Period: "daily", Limit: 2030_00, Lost: 2017_50}); shown.LossLimits[0] != want {
			t.Errorf("the limits are %+v", shown.LossLimits)
		}

		player.Post("/me/transactions", apitest.Fields{"id": "more", "type": "deposit", "amount": "500.00"})
		player.Do("fresh", "bet", "bets", apitest.Fields{"white-6": "10.00"})
		tooMuch := player.Command("fresh", "bet", "bets", apitest.Fields{"white-6": "5.00"})
		if left := player.Post("/tables/fresh/commands", tooMuch).Refused(409, "loss_limit").Limit; left != 2_50 {
			t.Errorf("%s is said to be left", left)
		}
		if evenAt := apitest.Into[wire.Me](player.Get("/me")).Protection.EvenAt; evenAt != 10500_00 {
			t.Errorf("after the deposit, the session is even at %s", evenAt)
		}
		in.run("audit")
	})
}

// The migration parses names in SQL, once for each engine. Both must agree with the ledger, also on names that are damaged.
func TestTheUpgradeReadsAnAccountsNameAsTheLedgerDoes(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in, _ := unpack(t, releasedFormats+"/1.json")
		names := []string{
			"house::fractions", "house:fractions", "fraction:jackpot", "stakes:7", "pool:a:b/c", "player:99", "debt:99",
			"bank", "house", "cashier:1", "player:", "player:07", "player:x", "debt:99999999999999999999",
		}
		for _, name := range names {
			execute(t, in.where(), fmt.Sprintf(`INSERT INTO accounts VALUES ('%s', 0, 1)`, name))
		}
		db, err := store.Open(t.Context(), in.where(), store.ToServe)
		gametest.Must(t, err)
		defer db.Close()

		for _, name := range append(names, "cashier", "player:1", "debt:2", "pool:dice52:dice") {
			var kind, owner, currency string
			var player ledger.PlayerID
			gametest.Must(t, db.Read(t.Context(), func(tx *store.Tx) error {
				const query = `SELECT kind, player_id, owner, currency FROM accounts WHERE name = ?`
				return tx.One(query, []any{name}, &kind, &player, &owner, &currency)
			}))
			account := ledger.AccountNamed(name)
			wantPlayer, wantOwner := account.Owner()
			if kind != account.Kind().String() || player != wantPlayer || owner != wantOwner || currency != "" {
				t.Errorf("%s has the columns %q, %d, %q and %q", name, kind, player, owner, currency)
			}
		}
	})
}
