package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/tools/load"
)

func loadAt(address, dealer string, flags ...string) []string {
	return append([]string{"load", "--url", address, "--dealer-token", dealer, "--flat-out"}, flags...)
}

func TestTheLoadDealsEveryProcedureAndChecksEveryBalance(t *testing.T) {
	settings := unthrottled
	procedures := []string{"standard", "squeeze", "six-scanner"}
	for _, procedure := range procedures {
		settings += "[[table]]\ngame = \"baccarat\"\ndealer = \"human\"\nbetting_time = \"1h\"\ndecks = 1\n" +
			"id = \"" + procedure + "\"\nprocedure = \"" + procedure + "\"\n"
	}
	in := install(t, settings)
	server, dealer := in.serve(), in.run("staff", "add", "Dealer", "--role", "dealer")
	for _, table := range procedures {
		var r load.Report
		printed := in.run(loadAt(server.URL, dealer, "--table", table, "--players=9", "--rounds=12", "--json")...)
		gametest.Must(t, json.Unmarshal([]byte(printed), &r))
		if r.Bets != 9*12*3 || r.BalancesChecked != 9 || len(r.Refusals) > 0 || r.Acknowledgement.P50 <= 0 || r.Result.Max < r.Result.P50 {
			t.Errorf("the report is %+v", r)
		}
	}
	in.run("audit")
}

func TestTheLoadPlaysAllGamesAtOnceBesideVisitorsChatAndLostConnections(t *testing.T) {
	t.Parallel()
	const others = `
[jackpot]
stake_per_bonus = "2"
starts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }
[[table]]
id = "solo"
game = "solo-baccarat"
[[table]]
id = "dice"
game = "dice52"
betting_time = "3s"
between_throws = "3s"
throw_time = "10ms"
roll_time = "10ms"
result_time = "10ms"
`
	in := install(t, unthrottled+studioTable+others)
	server, dealer := in.serve(), in.run("staff", "add", "Dealer", "--role", "dealer")
	flags := []string{"--table", table + ",solo,dice", "--players=9", "--rounds=2", "--visitors=2", "--chat=600", "--reload=100", "--json"}
	var r load.Report
	gametest.Must(t, json.Unmarshal([]byte(in.run(loadAt(server.URL, dealer, flags...)...)), &r))
	// The first dice round can close before a player has connected again.
	if r.Rounds != 2 || r.Bets < 45 || r.BalancesChecked != 9 || r.Reconnections < 15 || r.LobbyMessages < 2 || r.ChatMessages == 0 {
		t.Errorf("the report is %+v", r)
	}
	if in.count(`journal WHERE book = 'dice' AND sender_role = 'player'`) < 9 || in.count(`rounds WHERE book LIKE 'solo.%'`) < 18 {
		t.Error("not every game was played")
	}
	in.run("audit")
}

func TestTheLoadNamesTheSettingThatHoldsItBack(t *testing.T) {
	for setting, settings := range map[string]string{
		"guests.per_minute":          "[guests]\nper_minute = 2\n",
		"limits.connections":         "[limits]\nconnections = 2\n",
		"limits.commands_per_second": "[limits]\ncommands_per_second = 1\n",
		"guests.balance":             "[guests]\nbalance = \"0.01\"\n",
		"guests.enabled":             "[guests]\nenabled = false\n",
	} {
		in := install(t, settings+studioTable)
		in.fails(setting, loadAt(in.serve().URL, in.run("staff", "add", "Dealer", "--role", "dealer"), "--players=3", "--bets=100")...)
	}
}

func TestTheLoadNoticesAWrongBalance(t *testing.T) {
	in := install(t, unthrottled+studioTable)
	server := in.serve()
	target, err := url.Parse(server.URL)
	gametest.Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	meddler := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/v1/me" {
			player := server.As(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
			player.Post("/me/transactions", apitest.Fields{"id": "1", "type": "withdrawal", "amount": "0.01"})
		}
		proxy.ServeHTTP(w, r)
	}))
	defer meddler.Close()
	in.fails("2 balances are wrong", loadAt(meddler.URL, in.run("staff", "add", "Dealer", "--role", "dealer"), "--players=2")...)
}

func TestTheLoadGoesOnlyWhereItIsSent(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the load followed a redirect") }))
	defer elsewhere.Close()
	given := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer given.Close()
	in := install(t, "")
	in.fails("307", "load", "--url", given.URL, "--players=1")
	in.fails("not a server's address", "load", "--url", "8080", "--players=1")
	in.fails("--players must be from 1", "load", "--url", given.URL, "--players=0")
}

func TestALoadThatIsInterruptedFinishesItsRound(t *testing.T) {
	in := install(t, unthrottled+studioTable)
	server, dealer := in.serve(), in.run("staff", "add", "Dealer", "--role", "dealer")
	in.fails("--dealer-token is not", loadAt(server.URL, server.Guest().Token, "--players=1")...)
	watcher, run := server.Stream(table), in.command("load", "--url", server.URL, "--dealer-token", dealer, "--players=2")
	gametest.Must(t, run.Start())
	watcher.Phase("betting")
	gametest.Must(t, run.Process.Signal(os.Interrupt))
	if err := run.Wait(); err == nil || server.Look(table).Phase != "paid" {
		t.Errorf("the run gave %v, and left the table %s", err, server.Look(table).Phase)
	}
}
