package main

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
)

func TestTheDefaultLobbyIsDealingAtOnceAndStopsCleanly(t *testing.T) {
	in := install(t, "")
	server := in.serve()
	player := server.Guest()
	tables := apitest.Into[wire.Lobby](server.Get("/tables")).Tables
	for _, table := range tables {
		if table.Automatic == (table.ID == "studio") {
			t.Errorf("whether %s deals by itself: %t", table.ID, table.Automatic)
		}
		if bet, takesBets := map[string]string{"baccarat": "banker", "dice52": "white-6"}[table.Game]; takesBets && table.Automatic {
			player.Do(table.ID, "bet", "bets", apitest.Fields{bet: "10.00"})
		}
	}
	if len(tables) != 9 || player.Balance() != "9930.00" {
		t.Errorf("after a bet at each open, shared one of %d tables the balance is %s", len(tables), player.Balance())
	}
	if report := in.run("audit"); !strings.Contains(report, "Everything agrees") {
		t.Errorf("during play, the audit says %q", report)
	}
	if runtime.GOOS != "windows" {
		player.Stream(tables[0].ID)
		if err := errors.Join(server.cmd.Process.Signal(os.Interrupt), server.cmd.Wait()); err != nil {
			t.Errorf("on an interrupt: %v", err)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	in := install(t, "")
	in.fails("there is no database", "audit")
	server := in.serve()
	in.fails("another server is already using the data folder", "serve", "--listen", "127.0.0.1:0")
	in.fails("cannot listen on", "serve", "--data", "other", "--listen", strings.TrimPrefix(server.URL, "http://"))
	in.fails("cannot use the data folder", "serve", "--data", "sabot.toml")
	in.fails("cannot read the settings", "serve", "--config", "missing.toml")
	in.fails("--role", "staff", "add", "Ana", "--role", "player")
	in.fails("The name is empty", "staff", "add", " ", "--role", "dealer")
	lost, replaced := in.run("staff", "add", "Ana", "--role", "dealer"), in.run("staff", "token", "Ana")
	server.As(lost).Get("/me").Refused(401, "bad_token")
	apitest.Into[wire.Me](server.As(replaced).Get("/me"))
	in.fails("no member of staff", "staff", "token", "Bo")
	in.fails("already a member of staff", "staff", "add", "ana", "--role", "admin")
	install(t, "\nspeed = 1").fails(`sabot.toml, line 2: there is no setting "speed"`, "serve", "--config", "sabot.toml")
}

func TestTheFirstRunPrintsALinkThatCreatesTheAdminOnce(t *testing.T) {
	in := install(t, "")
	accept := func(server process, link string) apitest.Response {
		_, invitation, _ := strings.Cut(link, "=")
		return server.Post("/staff/accept", apitest.Fields{"invitation": invitation, "name": "Ana", "password": "a long password"})
	}
	first := in.serve()
	first.kill()
	second := in.serve()
	accept(second, first.link).Refused(403, "bad_invitation")
	if me := apitest.Into[wire.Me](accept(second, second.link)); me.Role != "admin" || !strings.HasPrefix(second.link, second.URL+"/staff#") {
		t.Errorf("%s made %+v", second.link, me)
	}
	accept(second, second.link).Refused(403, "bad_invitation")

	in.run("staff", "add", "Bo", "--role", "dealer")
	if me := apitest.Into[wire.Me](accept(second, in.run("staff", "invite", "bo"))); me.Nickname != "Bo" || me.Role != "dealer" {
		t.Errorf("Bo's invitation signed in %+v", me)
	}
	ana := second.As(in.run("staff", "token", "Ana"))
	apitest.Into[wire.Me](ana.Get("/me"))
	in.run("staff", "revoke", "Ana")
	ana.Get("/me").Refused(401, "bad_token")
	second.kill()
	if link := in.serve().link; link != "" {
		t.Errorf("with an admin, the server prints %s", link)
	}
}

func TestAuditFailsOnAChangedBalance(t *testing.T) {
	in := install(t, "")
	server := in.serve()
	server.Guest()
	server.kill()
	raw, err := sql.Open("sqlite", filepath.Join(in.folder, "sabot-data", "sabot.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer raw.Close()
	if _, err := raw.ExecContext(t.Context(), "UPDATE accounts SET balance = 1 WHERE name = 'player:1'"); err != nil {
		t.Fatal(err)
	}
	in.fails("account player:1 holds 0.01", "audit")
}
