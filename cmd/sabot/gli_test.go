package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func (in installation) write(name, content string) {
	gametest.Must(in.t, os.WriteFile(filepath.Join(in.folder, name), []byte(content), 0o600))
}

func (in installation) cannotServe(cause string, flags ...string) {
	in.t.Helper()
	in.fails(cause, append([]string{"serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml"}, flags...)...)
}

func (in installation) count(query string) (count int) {
	in.t.Helper()
	gametest.Must(in.t, servers.SQL(in.t, in.where()).QueryRowContext(in.t.Context(), `SELECT count(*) FROM `+query).Scan(&count))
	return count
}

func TestWithASeedKeyNoSeedInPlayIsStoredInTheClear(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in := install(t, backedUp)
		in.write("seed.key", strings.Repeat("k", 64)+"\n")
		in.write("as-saved.key", "\ufeff"+strings.Repeat("k", 64)+"\r\n")
		in.write("other.key", strings.Repeat("o", 64))
		in.write("short.key", "secret")
		server := in.serve("--seed-key", "seed.key")
		player := server.Guest()
		seeds := seedsAt(player, "t")
		player.Do("t", "bet", "bets", fields{"tie": "1.00"})
		nextCoups(player)
		server.kill()
		if plain := in.count(`journal WHERE data NOT LIKE 'sealed:%'`) + in.count(`snapshots WHERE state NOT LIKE 'sealed:%'`); plain > 0 {
			t.Errorf("%d rows are in the clear", plain)
		}

		in.cannotServe("give its key with --seed-key")
		in.cannotServe("another key", "--seed-key", "other.key")
		in.cannotServe("at least 32 characters", "--seed-key", "short.key")
		in.fails("give its key with --seed-key", "audit")
		in.run("backup", "copy.db")
		in.run("checkpoint", "c.json", "--seed-key", "seed.key")
		player = in.serve("--seed-key", "as-saved.key").As(player.Token)
		if again := seedsAt(player, "t"); again[0] != seeds[0] {
			t.Errorf("the shoe was %s, and is %s", seeds[0], again[0])
		}
		nextCoups(player)
		in.run("audit", "--seed-key", "seed.key", "--checkpoint", "c.json", "--from", "c.json")
	})
}

func TestOneSettingTurnsAllOfGLI19OnAndNothingCanWeakenIt(t *testing.T) {
	const gli = "[compliance]\ngli_19 = true\n"
	in := install(t, gli+"[staff]\nlock_after = \"10m\"")
	in.write("seed.key", strings.Repeat("k", 64))
	in.cannotServe("line 4: staff.lock_after must be from 1m to 5m")
	in.write("sabot.toml", gli+recorded)
	in.cannotServe("super-6")
	in.write("sabot.toml", gli)
	in.cannotServe("give --seed-key")

	server := in.serve("--seed-key", "seed.key")
	player, admin := server.Guest(), server.As(in.run("staff", "add", "Admin", "--role", "admin"))
	servers.Until(t, "the server has checked itself and written a checkpoint", func() bool {
		page := string(admin.Page("/office/compliance").Body)
		return strings.Contains(page, ">passed<") && !strings.Contains(page, "none yet")
	})
	if page := string(admin.Page("/office/compliance").Body); strings.Contains(page, ">off<") || !strings.Contains(page, "75%") {
		t.Error(page)
	}
	servers.Until(t, "the studio takes no bets without video", func() bool { return player.Look("studio").Floor.NoVideo })
	for _, table := range apitest.Into[wire.AllTableSettings](admin.Get("/admin/tables")).Tables {
		for _, bet := range table.RTPs {
			if bet.RTP < 0.75 {
				t.Errorf("%s has %+v", table.ID, bet)
			}
		}
	}
}

func TestTheSelfCheckFindsAChangedSettingsFileAndAnotherProgramDoesNotStart(t *testing.T) {
	program, err := watchdog.ProgramHash()
	gametest.Must(t, err)
	settings := fmt.Sprintf("[compliance]\nprogram_sha256 = %q\n", program)
	in := install(t, strings.Replace(settings, program, strings.Repeat("0", 64), 1))
	in.cannotServe("this program's SHA-256 is " + program)
	in.write("sabot.toml", settings)
	admin := in.serve().As(in.run("staff", "add", "Admin", "--role", "admin"))
	check := func() watchdog.SelfCheckResult {
		return apitest.Into[watchdog.SelfCheckResult](admin.Post("/admin/self-check", nil))
	}
	if passed := check(); passed.Program != program || len(passed.Faults) > 0 {
		t.Errorf("%+v", passed)
	}
	in.write("sabot.toml", settings+"[guests]\nbalance = \"5.00\"")
	if failed := check(); len(failed.Faults) != 1 || !strings.Contains(failed.Faults[0], "guests.balance") {
		t.Errorf("%+v", failed)
	}
	if page := string(admin.Page("/office/alerts").Body); !strings.Contains(page, "1: Self-check failed") {
		t.Error(page)
	}
	if page := string(admin.Page("/office/compliance").Body); !strings.Contains(page, "The latest self-check has failed") {
		t.Error(page)
	}

	// In a cluster, the check that passes may be another node's.
	in.write("sabot.toml", settings)
	if passed := check(); len(passed.Faults) > 0 {
		t.Errorf("%+v", passed)
	}
	page := string(admin.Page("/office/compliance").Body)
	address := strings.TrimPrefix(admin.URL, "http://")
	if !strings.Contains(page, "Alert 1</a> is still open") || !strings.Contains(page, address+"), program") {
		t.Error(page)
	}
}

func TestAnOutageIsLoggedAtTheNextStart(t *testing.T) {
	in := install(t, recorded)
	in.serve().kill()
	in.serve().kill()
	intrude(t, in.where()).run(`UPDATE progress SET reached = reached - 3600000 WHERE job = 'last beat'`)
	in.serve().kill()
	if in.count(`staff_log WHERE action = 'outage'`) != 1 || in.count(`staff_log WHERE detail LIKE 'for about 1h0m%'`) != 1 {
		t.Error("the log does not have exactly that outage")
	}
}

func TestARestoreIsLoggedOnceAndIsNoOutage(t *testing.T) {
	original, restored := install(t, recorded), install(t, recorded)
	original.serve().kill()
	intrude(t, original.where()).run(`UPDATE progress SET reached = reached - 3600000 WHERE job = 'last beat'`)
	gametest.Must(t, os.Mkdir(restored.where().Folder, 0o700))
	original.run("backup", filepath.Join(restored.where().Folder, store.FileName))
	restored.serve().kill()
	restored.serve().kill()
	const restores = `staff_log WHERE action = 'restore' AND detail LIKE '%nothing after about 2%'`
	if original.count(restores) != 0 || restored.count(restores) != 1 || restored.count(`staff_log WHERE action = 'outage'`) != 0 {
		t.Error("the log does not have exactly that restore")
	}
}

func TestWorseJackpotTermsWaitUntilTheirPoolHasBeenWon(t *testing.T) {
	// Every round of 2,000.00 starts a bonus, and all but three in a thousand million are for clubs.
	const settings = `[compliance]
defer_jackpot_changes = true
[guests]
balance = "1000000"
[jackpot]
stake_per_bonus = "2000"
starts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }
weights = { clubs = %d, diamonds = 1, hearts = 1, spades = 1 }
[[table]]
id = "solo"
game = "solo-baccarat"
max_bet = "2000"
`
	in := install(t, fmt.Sprintf(settings, 1_000_000_000))
	token := in.run("staff", "add", "Admin", "--role", "admin")
	in.serve().kill()
	in.write("sabot.toml", fmt.Sprintf(settings, 7))
	if said := in.run("serve", "--check", "--config", "sabot.toml"); !strings.HasSuffix(said, "wait until these pools are won: clubs") {
		t.Errorf("the check says %q", said)
	}
	in.serve().kill()
	server := in.serve()
	player := server.Guest()
	isInForce := func() bool { return strings.Contains(string(player.Look("solo").Rules), `"weight":7,`) }
	page := string(server.As(token).Page("/office/jackpots").Body)
	if isInForce() || !regexp.MustCompile(`won:\s+clubs\.`).MatchString(page) {
		t.Fatalf("the worse terms apply: %t\n%s", isInForce(), page)
	}
	if !regexp.MustCompile(`(?s)In force.*>1,000,000,000.*Waiting.*>7<`).MatchString(page) {
		t.Errorf("the page does not have both terms:\n%s", page)
	}
	player.Do("solo", "deal", "bets", fields{"banker": "2000.00"})
	pickToTheEnd(player)
	servers.Until(t, "the new terms apply", isInForce)
	if in.count(`staff_log WHERE action = 'defer-terms'`) != 1 || in.count(`staff_log WHERE action = 'apply-terms'`) != 1 {
		t.Error("the log does not have the wait and its end")
	}
	in.run("audit")
}

func TestOddsThatSuitOnlyTheJackpotTermsThatWouldWaitAreRefused(t *testing.T) {
	const settings = "[compliance]\ndefer_jackpot_changes = true\n[jackpot]\ncontribution = %q\n" +
		"[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\nbets.banker.pays = %q\n"
	in := install(t, fmt.Sprintf(settings, "0.8%", "0.95:1"))
	in.serve().kill()
	in.write("sabot.toml", fmt.Sprintf(settings, "0.1%", "0.96:1"))
	in.cannotServe("100%", "--check")
}

func TestEveryTestThatTheManualNamesForAClauseExists(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/gli-19.md")
	gametest.Must(t, err)
	var tests []byte
	root := os.DirFS("../..")
	for _, folder := range []string{"cmd", "internal", "e2e"} {
		gametest.Must(t, fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			if !strings.HasSuffix(path, "_test.go") && !strings.HasSuffix(path, ".spec.ts") {
				return err
			}
			text, err := fs.ReadFile(root, path)
			tests = append(tests, text...)
			return err
		}))
	}
	named := regexp.MustCompile("`(Test\\w+)`|“([^”]+)”").FindAllSubmatch(page, -1)
	for _, name := range named {
		if !bytes.Contains(tests, fmt.Appendf(nil, "func %s(", name[1])) && !bytes.Contains(tests, fmt.Appendf(nil, "test(%q", name[2])) {
			t.Errorf("there is no test %s", name[0])
		}
	}
	if len(named) < 20 {
		t.Errorf("the page names %d tests", len(named))
	}
}
