package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

// backedUp is the settings of a server that is backed up during play. Its shared tables wait in a round that has stakes,
// while its solo table is played without a pause.
const backedUp = unthrottled + `[jackpot]
stake_per_bonus = "999999999999"
[[table]]
id = "t"
game = "baccarat"
betting_time = "1h"
result_time = "0s"
shuffle_time = "0s"
[[table]]
id = "dice"
game = "dice52"
betting_time = "1h"
result_time = "0s"
[[table]]
id = "solo"
game = "solo-baccarat"
`

// seedsAt returns the commitments of the shoe or series in use and of the next, once betting is open.
func seedsAt(player apitest.Client, table string) (commitments []string) {
	stream := player.Stream(table)
	stream.Until(func(m wire.Message) bool {
		return m.Table != nil && m.Table.Phase == "betting" || m.Update != nil && m.Update.Phase == "betting"
	})
	view := player.Look(table).View
	inUse := regexp.MustCompile(`"(?:next_)?commitment":"(\w{64})"`)
	for _, match := range inUse.FindAllSubmatch(append(view["shoe"], view["series"]...), -1) {
		commitments = append(commitments, string(match[1]))
	}
	if len(commitments) != 2 {
		player.T.Fatalf("%s shows the commitments %v", table, commitments)
	}
	return commitments
}

func nextCoups(player apitest.Client) (coups string) {
	for range 5 {
		var you struct {
			Round struct{ Player, Banker json.RawMessage }
		}
		gametest.Must(player.T, json.Unmarshal(player.Do("solo", "deal", "bets", apitest.Fields{"tie": "1.00"}).You, &you))
		coups += string(you.Round.Player) + string(you.Round.Banker)
	}
	return coups
}

func TestABackupTakenUnderLoadRestoresAndDealsNothingThatTheOriginalDoes(t *testing.T) {
	original, restored := install(t, backedUp), install(t, backedUp)
	server := original.serve()
	player, spent := server.Guest(), map[string]bool{}
	for _, at := range []string{"t", "dice", "solo"} {
		for _, commitment := range seedsAt(player, at) {
			spent[commitment] = true
		}
	}
	player.Do("t", "bet", "bets", apitest.Fields{"tie": "10.00"})
	player.Do("dice", "bet", "bets", apitest.Fields{"white-6": "10.00"})

	var isDone atomic.Bool
	var load, underWay sync.WaitGroup
	for range 8 {
		underWay.Add(1)
		load.Go(func() {
			busy := server.Guest()
			nextCoups(busy)
			for underWay.Done(); !isDone.Load(); {
				nextCoups(busy)
			}
		})
	}
	underWay.Wait()
	file := filepath.Join(restored.folder, "sabot-data", "sabot.db")
	gametest.Must(t, os.Mkdir(filepath.Dir(file), 0o700))
	original.run("backup", file)
	isDone.Store(true)
	load.Wait()
	original.fails("there already", "backup", file)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v, %v", info, err)
	}
	dealtNext := nextCoups(player)

	restored.run("audit")
	again := restored.serve().As(player.Token)
	history := string(again.Get("/me/history").Body)
	if again.Balance() != "10000.00" || strings.Count(history, game.RestoreReason) != 2 {
		t.Errorf("the player has %s, and the history %s", again.Balance(), history)
	}
	for _, at := range []string{"t", "dice", "solo"} {
		for _, commitment := range seedsAt(again, at) {
			if spent[commitment] {
				t.Errorf("%s still deals from %s", at, commitment)
			}
		}
	}
	if coups := nextCoups(again); coups == "" || coups == dealtNext {
		t.Errorf("both deal %q", coups)
	}
	restored.run("audit")
	original.run("audit")
}

func TestOnlyTheFirstStartOfABackupVoids(t *testing.T) {
	in := install(t, backedUp)
	server := in.serve()
	in.run("backup", "copy.db")
	server.kill()
	gametest.Must(t, errors.Join(os.RemoveAll(filepath.Join(in.folder, "sabot-data")), os.Mkdir(filepath.Join(in.folder, "sabot-data"), 0o700),
		os.Rename(filepath.Join(in.folder, "copy.db"), filepath.Join(in.folder, "sabot-data", "sabot.db"))))
	server = in.serve()
	player := server.Guest()
	before := seedsAt(player, "t")
	player.Do("t", "bet", "bets", apitest.Fields{"tie": "10.00"})
	server.kill()
	if player = in.serve().As(player.Token); player.Balance() != "9990.00" || !slices.Equal(seedsAt(player, "t"), before) {
		t.Errorf("after the second start, the player has %s", player.Balance())
	}
}

func TestACursorOutlastsARestartAndNoRestoreNotEvenOfTheSameBackup(t *testing.T) {
	const list = "/operator/transactions?cursor="
	original := install(t, "")
	server := original.serve()
	server.Guest()
	key := original.run("key", "add", "site")
	original.run("backup", "copy.db")
	backup, err := os.ReadFile(filepath.Join(original.folder, "copy.db"))
	gametest.Must(t, err)
	cursor := apitest.Into[wire.AllTransactions](server.As(key).Get(list)).Next
	for range 2 {
		restored := install(t, "")
		restored.lay(backup)
		server = restored.serve()
		server.As(key).Get(list+cursor).Refused(409, "unknown_cursor")
		cursor = apitest.Into[wire.AllTransactions](server.As(key).Get(list)).Next
		server.kill()
		apitest.Into[wire.AllTransactions](restored.serve().As(key).Get(list + cursor))
	}
}

func TestADepositThatIsSentAgainAcrossAKillCountsOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in := install(t, "money = \"real\"\n"+unthrottled)
		server := in.serve()
		key := in.run("key", "add", "site")
		server.As(key).Post("/operator/players", apitest.Fields{"player": "a"})
		const senders, each = 8, 25
		var acknowledged atomic.Int32
		sendAll := func(killAt int32) {
			var all sync.WaitGroup
			for sender := range senders {
				all.Go(func() {
					for n := range each {
						deposit := apitest.Fields{"id": fmt.Sprint(sender, "-", n), "player": "a", "type": "deposit", "amount": "1.00"}
						if _, err := server.As(key).Try(http.MethodPost, "/operator/transactions", deposit); err == nil && acknowledged.Add(1) == killAt {
							_ = server.cmd.Process.Kill()
						}
					}
				})
			}
			all.Wait()
		}
		balance := func() money.Amount { return apitest.Into[wire.Me](server.As(key).Get("/operator/players/a")).Balance }
		sendAll(60)
		server.kill()
		if server = in.serve(); balance() < money.Amount(acknowledged.Load())*1_00 || balance() >= senders*each*1_00 {
			t.Fatalf("%d deposits were acknowledged, and the balance is %s", acknowledged.Load(), balance())
		}
		if sendAll(-1); balance() != senders*each*1_00 {
			t.Errorf("the balance is %s", balance())
		}
		in.run("key", "revoke", "site")
		server.As(key).Get("/operator/rounds").Refused(401, "bad_token")
		in.run("audit")
	})
}
