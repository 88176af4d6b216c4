//go:build unix

package main

import (
	"flag"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/load"
)

func TestTheOwnerDiesDuringBetting(t *testing.T) {
	p := newPair(t, "")
	stream := p.door.As(p.players[0]).Stream(table)
	p.playThrough(func() {
		p.owner.kill()
		p.awaitTakeover()
	})
	awaitEnd(t, stream)
}

func TestTheOwnerDiesDuringSettlement(t *testing.T) {
	for name, commitArrives := range map[string]bool{"before its commit": false, "before it hears of its commit": true} {
		t.Run(name, func(t *testing.T) {
			p := newPair(t, "")
			p.betThrough(func() {})
			p.deal()
			died := p.toPostgres.Hold(func() bool {
				p.owner.kill()
				return commitArrives
			}, "payout", "commit")
			var confirming sync.WaitGroup
			confirming.Go(func() {
				p.door.As(p.dealer).Post(commands, p.dealersCommand("confirm", "")).Refused(503, "outcome_unknown")
			})
			<-died
			p.awaitTakeover()
			if confirming.Wait(); (p.door.Look(table).Phase == "paid") != commitArrives {
				t.Errorf("the next owner found the phase %s", p.door.Look(table).Phase)
			}
			p.payOnce()
		})
	}
}

var crowdSize = flag.Int("crowd", 200, "the number of players whose settlement is cut short")

func TestTheOwnerDiesDuringACrowdsSettlement(t *testing.T) {
	p := newPair(t, "")
	died := p.toPostgres.Hold(func() bool {
		p.owner.kill()
		return false
	}, "payout", "commit")
	// Half of the players back each side, so some are paid however the cards fall.
	plan := load.Plan{URL: p.door.URL, DealerToken: p.dealer, Players: *crowdSize, Rounds: 2, Bets: 1, FlatOut: true, Progress: t.Output()}
	report, err := load.Run(t.Context(), plan)
	if err != nil || report.Bets != 2**crowdSize || report.BalancesChecked != *crowdSize {
		t.Fatalf("the report is %+v, %v", report, err)
	}
	<-died
	t.Logf("the last player was paid after %.0f ms", report.Result.Max)
	p.run("audit")
}

func TestTheOwnerFreezesPastItsLeaseWithEveryAccountLocked(t *testing.T) {
	p := newPair(t, "")
	p.betThrough(func() {})
	p.deal()
	stream := p.owner.As(p.players[0]).Stream(table)
	frozen := p.toPostgres.Hold(func() bool { return p.owner.cmd.Process.Signal(syscall.SIGSTOP) == nil }, "payout")
	var asleep sync.WaitGroup
	asleep.Go(func() {
		p.owner.As(p.dealer).Post(commands, p.dealersCommand("confirm", "")).Refused(503, "outcome_unknown")
	})
	<-frozen
	p.awaitTakeover()
	p.payOnce()
	p.betThrough(func() {
		gametest.Must(t, p.owner.cmd.Process.Signal(syscall.SIGCONT))
		asleep.Wait()
	})
	awaitEnd(t, stream)
	p.door = p.owner
	p.deal()
	p.payOnce()
}

func TestAnOwnerThatWakesCutOffShowsNothingFromMemory(t *testing.T) {
	p := newPair(t, "")
	stream := p.owner.Stream(table)
	gametest.Must(t, p.owner.cmd.Process.Signal(syscall.SIGSTOP))
	p.toPostgres.Cut()
	p.toNATS.Cut()
	p.playThrough(func() {})
	gametest.Must(t, p.owner.cmd.Process.Signal(syscall.SIGCONT))
	p.owner.Get("/tables/t").Refused(503, "unavailable")
	awaitEnd(t, stream)
}

func TestALoneServerStopsWhenAnotherHasItsTables(t *testing.T) {
	t.Parallel()
	postgres := servers.StartPostgres(t)
	h := &hall{installation: install(t, unthrottled+studioTable).on("--database", postgres.NewDatabase(t))}
	first := h.serve()
	h.fill(first)
	h.playThrough(func() {
		// The first server's claim ends with its connection.
		postgres.Crash()
		postgres.Start()
	})
	h.door = h.serve()
	first.As(h.dealer).Post(commands, h.dealersCommand("open", "")).Refused(503, "outcome_unknown")
	if first.cmd.Wait() == nil {
		t.Error("the first server stopped without an error")
	}
	h.playThrough(func() {})
}

func TestPostgresRestarts(t *testing.T) {
	p := newPair(t, "")
	p.playThrough(func() {
		p.postgres.Crash()
		p.postgres.Start()
	})
	// The nodes' claims have ended with their connections, and their leases keep a lone server out.
	p.fails("--nats", "serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
	p.playThrough(func() {
		p.postgres.Crash()
		servers.Until(t, "the leases have run out", func() bool { return p.door.Page("/healthz").Status == http.StatusServiceUnavailable })
		p.postgres.Start()
	})
}

func TestNATSRestarts(t *testing.T) {
	p := newPair(t, "")
	stream := p.door.As(p.players[0]).Stream(table)
	p.playThrough(func() {
		p.nats.Crash()
		// The table's owner still takes commands without NATS, and the other node's clients miss this update.
		p.owner.As(p.dealer).Do(table, "cut-card")
		p.nats.Start()
	})
	awaitEnd(t, stream)
}

func TestAnOwnerThatLosesNATSHandsItsTableOn(t *testing.T) {
	p := newPair(t, "")
	p.playThrough(func() {
		p.toNATS.Cut()
		p.awaitTakeover()
	})
	p.owner.Get("/tables/t").Refused(503, "unavailable")
	servers.Until(t, "its lobby is empty", func() bool { return len(apitest.Into[wire.Lobby](p.owner.Get("/tables")).Tables) == 0 })
	p.toNATS.Mend()
	p.door = p.owner
	p.playThrough(func() {})
}

func TestAnOwnerThatLosesPostgresIsReplaced(t *testing.T) {
	p := newPair(t, "")
	p.playThrough(p.toPostgres.Cut)
	p.toPostgres.Mend()
	p.door = p.owner
	p.playThrough(func() {})
}

func TestTheAnswerToACommitIsLost(t *testing.T) {
	p := newPair(t, soloTable)
	p.betThrough(func() { p.toPostgres.LoseAnswer("player:", "commit") })
	p.deal()
	elsewhere := p.door.As(p.players[0]).Stream("solo")
	lost := p.toPostgres.LoseAnswer("payout", "commit")
	p.door.As(p.dealer).Post(commands, p.dealersCommand("confirm", "")).Refused(503, "outcome_unknown")
	<-lost
	awaitEnd(t, elsewhere)
	if phase := apitest.Into[wire.Table](p.insist("", http.MethodGet, "/tables/t", nil)).Phase; phase != "paid" {
		t.Errorf("the commit arrived, and the phase is %s", phase)
	}
	p.payOnce()

	player, deposit := p.owner.As(p.players[0]), apitest.Fields{"id": "once", "type": "deposit", "amount": "5.00"}
	p.toPostgres.LoseAnswer("deposit", "commit")
	player.Post("/me/transactions", deposit).Refused(503, "outcome_unknown")
	if made := apitest.Into[wire.Transaction](player.Post("/me/transactions", deposit)); player.Balance() != "10025.00" {
		t.Errorf("the deposit is %+v, and the balance %s", made, player.Balance())
	}
	p.run("audit")
}

func TestAClientNeverReads(t *testing.T) {
	p := newPair(t, "")
	deaf := p.door.As(p.players[0]).Stream(table)
	servers.Until(t, "it counts as a player", func() bool { return p.door.Look(table).Players == 1 })
	var shouting sync.WaitGroup
	// Each refusal repeats the id, so the answers soon fill the connection.
	shouting.Go(func() {
		for deaf.Socket.WriteMessage(websocket.TextMessage, []byte(`{"id": "`+strings.Repeat("x", 4000)+`"}`)) == nil {
			continue
		}
	})
	p.playThrough(func() {})
	servers.Until(t, "it is dropped", func() bool { return p.door.Look(table).Players == 0 })
	shouting.Wait()
}
