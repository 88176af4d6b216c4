package main

import (
	"math"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// linkedDatabase returns the URL of a new PostgreSQL database that is reached through a link.
func linkedDatabase(t testing.TB, postgres *servers.Postgres) (string, *servers.Link) {
	link := servers.NewLink(t, postgres.Address())
	return strings.Replace(postgres.NewDatabase(t), postgres.Address(), link.Address(), 1), link
}

func TestARequestMakesFewRoundTripsToPostgres(t *testing.T) {
	t.Parallel()
	database, link := linkedDatabase(t, servers.StartPostgres(t))
	in := install(t, unthrottled+studioTable+soloTable).on("--database", database)
	server := in.serve()
	player, dealer := server.Guest(), server.As(in.run("staff", "add", "Dealer", "--role", "dealer"))
	dealer.Do(table, "new-shoe")
	dealer.Do(table, "open")

	// The server's periodic jobs use the database too, so the fewest of many attempts counts.
	fewest := func(prepare func() (request func())) int64 {
		least := int64(math.MaxInt64)
		for range 30 {
			request := prepare()
			before := link.RoundTrips()
			request()
			least = min(least, link.RoundTrips()-before)
		}
		return least
	}
	command := func(at, kind string) func() func() {
		return func() func() {
			body := player.Command(at, kind, "bets", fields{"banker": "1.00"})
			return func() { apitest.Into[any](player.Post("/tables/"+at+"/commands", body)) }
		}
	}
	me := fewest(func() func() { return func() { apitest.Into[any](player.Get("/me")) } })
	// Over HTTP, one round trip checks the token. A stream does that only when it opens.
	if bet, deal := fewest(command(table, "bet")), fewest(command("solo", "deal")); me != 2 || bet != 1+3 || deal != 1+5 {
		t.Errorf("GET /me takes %d, a bet %d and a solo deal %d", me, bet, deal)
	}
}

func TestTheAuditsRoundTripsDoNotGrowWithTheRounds(t *testing.T) {
	t.Parallel()
	database, link := linkedDatabase(t, servers.StartPostgres(t))
	in := install(t, unthrottled+soloTable).on("--database", database)
	afterDeals := func(deals string) int64 {
		server := in.serve()
		in.run("load", "--url", server.URL, "--table=solo", "--flat-out", "--players=1", "--bets", deals)
		server.kill()
		before := link.RoundTrips()
		in.run("audit")
		return link.RoundTrips() - before
	}
	// A further book and each of its shoes take a few.
	if few, many := afterDeals("1"), afterDeals("200"); many > few+20 {
		t.Errorf("the audit takes %d round trips for one round, and %d for 201", few, many)
	}
}
