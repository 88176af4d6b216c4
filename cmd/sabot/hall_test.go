package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const (
	studioTable = "[[table]]\nid = \"t\"\ngame = \"baccarat\"\ndealer = \"human\"\nburn = false\nbetting_time = \"1h\"\n"
	betsEach    = 20
)

// hall is one or more servers with a studio table, a dealer and players. They all retry a command until it is answered.
type hall struct {
	installation

	// door is the server that the dealer and the players connect to.
	door    process
	dealer  string
	players []string
	round   string
	// won is each player's total winnings so far.
	won    money.Amount
	rounds int
}

func (h *hall) fill(door process) {
	h.door, h.dealer = door, h.run("staff", "add", "Dealer", "--role", "dealer")
	for range 12 {
		h.players = append(h.players, door.Guest().Token)
	}
	door.As(h.dealer).Do(table, "new-shoe")
}

// insist repeats a request until it gets a response with a status below 500, and returns that.
func (h *hall) insist(token, method, path string, body any) (response apitest.Response) {
	h.t.Helper()
	servers.Until(h.t, fmt.Sprint(path, body, " is answered"), func() bool {
		var err error
		response, err = h.door.As(token).Try(method, path, body)
		return err == nil && response.Status < http.StatusInternalServerError
	})
	return response
}

func (h *hall) dealersCommand(kind string, card string) apitest.Fields {
	command := apitest.Fields{"id": kind + card, "round": h.round, "type": kind}
	if card != "" {
		command["card"] = card
	}
	return command
}

func (h *hall) dealerDoes(kind, card string) wire.Standing {
	h.t.Helper()
	return apitest.Into[wire.Standing](h.insist(h.dealer, http.MethodPost, commands, h.dealersCommand(kind, card)))
}

func (h *hall) open() {
	h.round = apitest.Into[wire.Table](h.insist(h.dealer, http.MethodGet, "/tables/t", nil)).Round
	h.round = h.dealerDoes("open", "").Round
}

// betThrough opens a round, has every player send a series of 1.00 bets on Player, and calls fault while they do.
func (h *hall) betThrough(fault func()) {
	h.open()
	var acknowledged atomic.Int32
	var all sync.WaitGroup
	underWay, struck := make(chan struct{}), make(chan struct{})
	for _, token := range h.players {
		all.Go(func() {
			for n := range betsEach {
				// The remaining bets wait for the fault, however quickly the earlier ones were answered.
				if n == betsEach-2 {
					<-struck
				}
				apitest.Into[wire.Standing](h.insist(token, http.MethodPost, commands, betOnPlayer(h.round, n)))
				if acknowledged.Add(1) == 40 {
					close(underWay)
				}
			}
		})
	}
	<-underWay
	func() {
		defer close(struck)
		fault()
	}()
	all.Wait()
	h.won += betsEach * 1_00
}

// deal closes betting and deals a win for Player. It does not confirm the result.
func (h *hall) deal() {
	h.dealerDoes("close", "")
	for card := range strings.FieldsSeq("9S 2H KD 5C") {
		h.dealerDoes("card", card)
	}
}

// payOnce confirms the round, and checks that every acknowledged bet has been paid exactly once.
func (h *hall) payOnce() {
	h.t.Helper()
	h.dealerDoes("confirm", "")
	h.rounds++
	for _, token := range h.players {
		me := apitest.Into[wire.Me](h.insist(token, http.MethodGet, "/me", nil))
		history := apitest.Into[wire.History](h.insist(token, http.MethodGet, "/me/history", nil)).Rounds
		if me.Balance != 10000_00+h.won || len(history) != h.rounds {
			h.t.Fatalf("a player has %s after %d rounds, want %s after %d", me.Balance, len(history), 10000_00+h.won, h.rounds)
		}
	}
	h.run("audit")
}

func (h *hall) playThrough(fault func()) {
	h.t.Helper()
	h.betThrough(fault)
	h.deal()
	h.payOnce()
}

// pair is a hall with two nodes. The table's owner reaches PostgreSQL and NATS through proxies that the test can cut. The dealer
// and the players connect to the other node.
type pair struct {
	hall

	postgres           *servers.Postgres
	nats               *servers.NATS
	owner              process
	toPostgres, toNATS *servers.Link
}

func newPair(t *testing.T, moreSettings string) *pair {
	t.Parallel()
	p := &pair{postgres: servers.StartPostgres(t), nats: servers.StartNATS(t)}
	database := p.postgres.NewDatabase(t)
	p.installation = install(t, unthrottled+studioTable+moreSettings).on("--database", database)
	p.toPostgres, p.toNATS = servers.NewLink(t, p.postgres.Address()), servers.NewLink(t, p.nats.Address())
	linked := strings.Replace(database, p.postgres.Address(), p.toPostgres.Address(), 1)
	// With --own, the owner hands none of its tables to the other node.
	own := table
	for _, found := range regexp.MustCompile(`(?m)^id = "(.*)"`).FindAllStringSubmatch(moreSettings, -1) {
		own += "," + found[1]
	}
	p.owner = p.on("--database", linked).serve("--nats", "nats://"+p.toNATS.Address(), "--own", own)
	p.fill(p.serve("--nats", p.nats.URL()))
	return p
}

// awaitTakeover waits until the other node runs the table, and checks how long that took. Call it just after the owner is lost.
func (p *pair) awaitTakeover() {
	p.t.Helper()
	lost := time.Now()
	p.insist("", http.MethodGet, "/tables/t", nil)
	took := time.Since(lost)
	p.t.Logf("the takeover took %s", took)
	if took > 10*time.Second {
		p.t.Error("that is longer than the manual promises")
	}
}

// awaitEnd reads a stream until the server ends it.
func awaitEnd(t *testing.T, stream *apitest.Stream) {
	t.Helper()
	for {
		if _, err := stream.Read(); err != nil {
			if !strings.Contains(err.Error(), "resynchronise") {
				t.Errorf("the stream ended with %v", err)
			}
			return
		}
	}
}
