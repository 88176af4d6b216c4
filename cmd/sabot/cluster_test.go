package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/load"
	"github.com/sabot-games/sabot/money"
)

const soloTable = "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n[jackpot]\nstake_per_bonus = \"999999999.00\"\n"

func TestAnyNodeServesAnyPlayer(t *testing.T) {
	p := newPair(t, soloTable)
	near, far := p.owner.As(p.players[0]), p.door.As(p.players[0])
	atTable, atSolo := far.Stream(table), far.Stream("solo")
	near.As(p.players[1]).Stream(table)
	atTable.Until(func(m wire.Message) bool {
		return m.Players != nil && *m.Players == 2 || m.Table != nil && m.Table.Players == 2
	})

	opened := near.As(p.dealer).Do(table, "open")
	if listed := apitest.Into[wire.Lobby](far.Get("/tables")).Tables[0]; listed.Round != opened.Round || listed.Phase != "betting" {
		t.Errorf("the other node's lobby has %+v", listed)
	}
	atTable.Send(far.Command(table, "bet", "bets", apitest.Fields{"player": "10.00"}))
	if answer := atTable.Next("answer").Answer; answer.Problem != nil || near.Balance() != "9990.00" {
		t.Errorf("the bet got %+v", answer)
	}
	tooMuch := far.Post(commands, far.Command(table, "bet", "bets", apitest.Fields{"player": "9000.00"})).Refused(409, "above_maximum")
	if tooMuch.Bet != "player" || tooMuch.Limit == 0 {
		t.Errorf("the refusal arrived as %+v", tooMuch)
	}
	near.Post("/tables/t/chat", apitest.Fields{"text": "Good <luck>"})
	if said := atTable.Next("chat").Chat; said.Text != "Good <luck>" {
		t.Errorf("the chat has %+v", said)
	}
	near.Post("/me/transactions", apitest.Fields{"id": "1", "type": "deposit", "amount": "5.00"})
	awaitBalance := func(want money.Amount) {
		atSolo.Until(func(m wire.Message) bool { return m.Balance != nil && m.Balance.Amount == want })
	}
	awaitBalance(9995_00)
	p.round = opened.Round
	p.deal()
	p.dealerDoes("confirm", "")
	atTable.Phase("paid")
	if paid := atTable.Next("standing").Standing; paid.Balance.Amount != 10015_00 {
		t.Errorf("after the cards came %+v", paid)
	}
	awaitBalance(10015_00)

	before := far.Look("solo").Jackpot.Version
	near.Do("solo", "deal", "bets", apitest.Fields{"tie": "50.00"})
	if second := far.Do("solo", "deal", "bets", apitest.Fields{"tie": "50.00"}); second.Round != "solo.1.2" {
		t.Errorf("the player's second round is %s", second.Round)
	}
	atSolo.Until(func(m wire.Message) bool { return m.Jackpot != nil && m.Jackpot.Version > before })
	p.run("audit")
}

func TestTheOfficeReachesATableOnAnotherNode(t *testing.T) {
	p := newPair(t, "")
	office := p.door.As(p.run("staff", "add", "Office", "--role", "supervisor"))
	const reason = `A <short> "break"`
	if page := office.Form("/office/pause", "table", table, "reason", reason); page.Status != 200 {
		t.Errorf("the pause got %d: %s", page.Status, page.Body)
	}
	if floor := p.owner.Look(table).Floor; !floor.Paused || floor.PauseReason != reason {
		t.Errorf("the owner's floor is %+v", floor)
	}
}

func TestANodeThatIsStoppedHandsItsTablesOn(t *testing.T) {
	p := newPair(t, "")
	p.playThrough(func() {
		gametest.Must(t, p.owner.cmd.Process.Signal(os.Interrupt))
		gametest.Must(t, p.owner.cmd.Wait())
		var heldByTheFirst bool
		const query = `SELECT fence = 1 AND node <> '' FROM leases`
		gametest.Must(t, servers.SQL(t, store.Where{URL: p.data[1]}).QueryRowContext(t.Context(), query).Scan(&heldByTheFirst))
		if heldByTheFirst {
			t.Error("the lease was left to run out")
		}
	})
}

func TestANodeOwnsOnlyWhatItIsToldTo(t *testing.T) {
	t.Parallel()
	in, nats := install(t, unthrottled+studioTable+soloTable).on("--database", servers.PostgresDatabase(t)), servers.StartNATS(t).URL()
	in.fails(`"nowhere"`, "serve", "--listen", "127.0.0.1:0", "--nats", nats, "--own", "nowhere")
	first := in.serve("--nats", nats, "--own", "solo")
	first.Get("/tables/t").Refused(503, "unavailable")
	if tables := apitest.Into[wire.Lobby](first.Get("/tables")).Tables; len(tables) != 1 {
		t.Errorf("the lobby has %+v", tables)
	}
	in.serve("--nats", nats)
	servers.Until(t, "the first node finds the table", func() bool { return first.Get("/tables/t").Status == 200 })
}

func TestTheLoadSurvivesATakeover(t *testing.T) {
	p := newPair(t, "[[table]]\nid = \"auto\"\ngame = \"baccarat\"\nbetting_time = \"3s\"\ncard_time = \"0s\"\nresult_time = \"1s\"\n")
	watcher := p.door.Stream("auto")
	done := make(chan []byte, 1)
	go func() {
		cmd := p.command("load", "--url", p.door.URL, "--players", "40", "--rounds", "2", "--json")
		cmd.Stderr = t.Output()
		output, err := cmd.Output()
		if err != nil {
			t.Error(err)
		}
		done <- output
	}()
	watcher.Until(func(m wire.Message) bool { return m.Update != nil && len(m.Update.Changes["crowd"]) > len("{}") })
	p.owner.kill()
	var report load.Report
	if err := json.Unmarshal(<-done, &report); err != nil || report.Reconnections < 40 || report.BalancesChecked != 40 || report.Bets == 0 {
		t.Errorf("the report is %+v, %v", report, err)
	}
	p.run("audit")
}
