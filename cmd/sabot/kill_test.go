package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const (
	unthrottled = "[guests]\nper_minute = 0\n[limits]\ncommands_per_second = 0\nreads_per_second = 0\n"
	table       = "t"
	commands    = "/tables/t/commands"
)

// evening is a server that the test kills again and again, with the dealer and the players at its table.
type evening struct {
	installation

	server  process
	dealer  string
	players []string
}

func newEvening(t *testing.T, gameName, tableSettings string) *evening {
	e := &evening{installation: install(t, unthrottled+"[[table]]\nid = \"t\"\ngame = \""+gameName+"\"\n"+tableSettings)}
	e.server = e.serve()
	e.dealer = e.run("staff", "add", "Dealer", "--role", "dealer")
	for range 24 {
		e.players = append(e.players, e.server.Guest().Token)
	}
	return e
}

func (e *evening) restart() {
	e.server.kill()
	e.run("audit")
	e.server = e.serve()
}

func (e *evening) accepts(token string, command any) bool {
	response, err := e.server.As(token).Try(http.MethodPost, commands, command)
	return err == nil && response.Status == http.StatusOK
}

func betOnPlayer(round string, n int) apitest.Fields {
	return apitest.Fields{"id": fmt.Sprint(n), "round": round, "type": "bet", "bets": apitest.Fields{"player": "1.00"}}
}

// betUntil has every player send a series of 1.00 bets, and sends the server a signal while they do.
// It returns how many of each player's bets were acknowledged. One more may have been on its way.
func (e *evening) betUntil(signal os.Signal, round string) []int {
	acknowledged := make([]int, len(e.players))
	var total atomic.Int32
	var all sync.WaitGroup
	for i, token := range e.players {
		all.Go(func() {
			for e.accepts(token, betOnPlayer(round, acknowledged[i])) {
				if acknowledged[i]++; total.Add(1) == 100 {
					_ = e.server.cmd.Process.Signal(signal)
				}
			}
		})
	}
	all.Wait()
	return acknowledged
}

// sendAndKill kills the server while a dealer's command is on its way, and sends the command again afterwards.
// lookUps is a number of requests that are made before the kill, and so varies its timing.
func (e *evening) sendAndKill(command apitest.Fields, lookUps int) {
	var sending sync.WaitGroup
	var acknowledged bool
	sending.Go(func() { acknowledged = e.accepts(e.dealer, command) })
	for range lookUps + 1 {
		e.server.Get("/tables")
	}
	e.server.kill()
	sending.Wait()
	e.restart()
	e.t.Logf("%s: acknowledged before the kill: %t; phase after it: %s", command["type"], acknowledged, e.server.Look(table).Phase)
	if !e.accepts(e.dealer, command) {
		e.t.Fatalf("%v was refused when it was sent again", command)
	}
}

func (e *evening) stakeOf(token string) money.Amount {
	var you live.PlayerView
	if err := json.Unmarshal(e.server.As(token).Look(table).You, &you); err != nil {
		e.t.Fatal(err)
	}
	var stake money.Amount
	for _, amount := range you.Bets {
		stake += amount
	}
	return stake
}

func TestKillsDuringBettingDealingAndSettlementLoseNothing(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := newEvening(t, "baccarat", "dealer = \"human\"\nburn = false\nbetting_time = \"1h\"")
		dealer := func() apitest.Client { return e.server.As(e.dealer) }
		won := make([]money.Amount, len(e.players))
		dealer().Do(table, "new-shoe")
		for played, lookUps := range []int{0, 4, 40} {
			round := dealer().Do(table, "open").Round
			acknowledged := e.betUntil(os.Kill, round)
			e.restart()
			for i, token := range e.players {
				sure := money.Amount(acknowledged[i]) * 1_00
				if stake := e.stakeOf(token); stake != sure && stake != sure+1_00 {
					t.Fatalf("%s was acknowledged, and %s is on the table", sure, stake)
				}
				// When the bets are sent again, the acknowledged ones change nothing, and the unanswered one counts once.
				for n := range acknowledged[i] + 1 {
					apitest.Into[wire.Standing](e.server.As(token).Post(commands, betOnPlayer(round, n)))
				}
				won[i] += sure + 1_00
			}

			dealer().Do(table, "close")
			dealer().Deal(table, "9S 2H")
			e.sendAndKill(dealer().Command(table, "card", "card", "KD"), lookUps)
			dealer().Deal(table, "5C")
			e.sendAndKill(dealer().Command(table, "confirm"), lookUps)

			for i, token := range e.players {
				player := e.server.As(token)
				history := apitest.Into[wire.History](player.Get("/me/history")).Rounds
				if want := (10000_00 + won[i]).String(); player.Balance() != want || len(history) != played+1 {
					t.Fatalf("a player has %s after %d rounds, want %s after %d", player.Balance(), len(history), want, played+1)
				}
			}
		}
		e.run("audit")
	})
}

func TestAnAutomaticTableFinishesItsRoundAfterAKill(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := newEvening(t, "baccarat", "betting_time = \"1s\"\ncard_time = \"50ms\"\nresult_time = \"100ms\"")
		token := e.players[0]
		stream := e.server.As(token).Stream(table)
		round := stream.Phase("betting").Round
		// On a slow machine a round can close before the bet is in, and then the next will do.
		for !e.accepts(token, betOnPlayer(round, 0)) {
			round = stream.Phase("betting").Round
		}
		firstCard := stream.Until(func(m wire.Message) bool {
			return m.Update != nil && m.Update.Phase == "dealing" && m.Update.Changes["player"] != nil
		})
		e.restart()

		player := e.server.As(token)
		player.Stream(table).Until(func(m wire.Message) bool { return m.Update != nil && m.Update.Round != round })
		history := apitest.Into[wire.History](player.Get("/me/history")).Rounds
		if len(history) != 1 || history[0].Void || player.Balance() != (9999_00+history[0].Returned).String() {
			t.Fatalf("the history is %+v, and the balance %s", history, player.Balance())
		}
		shown, _, _ := strings.Cut(string(firstCard.Update.Changes["player"]), "]")
		if !strings.Contains(string(history[0].Record), `"player":`+shown) {
			t.Errorf("Player had %s before the kill, and the record is %s", shown, history[0].Record)
		}
		e.run("audit")
	})
}
