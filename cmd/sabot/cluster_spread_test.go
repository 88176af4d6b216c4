package main

import (
	"strconv"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestTablesSpreadOverTheNodesBetweenRounds(t *testing.T) {
	t.Parallel()
	settings := unthrottled
	for _, id := range []string{"a", "b", "c", "d"} {
		settings += strings.Replace(studioTable, `"t"`, strconv.Quote(id), 1)
	}
	in, nats := install(t, settings).on("--database", servers.PostgresDatabase(t)), servers.StartNATS(t).URL()
	first := in.serve("--nats", nats)
	dealers := map[string]apitest.Client{}
	for _, id := range []string{"a", "c", "d"} {
		dealers[id] = first.As(in.run("staff", "add", "Dealer "+id, "--role", "dealer"))
		dealers[id].Do(id, "new-shoe")
		dealers[id].Do(id, "open")
	}
	player := first.Guest()
	player.Do("c", "bet", "bets", fields{"player": "10.00"})

	second, leases := in.serve("--nats", nats), servers.SQL(t, in.where())
	awaitMoved := func(want string) {
		servers.Until(t, "the tables that have moved are "+want, func() bool {
			var moved string
			const query = `SELECT coalesce(string_agg(table_id, ' ' ORDER BY table_id), '') FROM leases WHERE fence > 1`
			gametest.Must(t, leases.QueryRowContext(t.Context(), query).Scan(&moved))
			return moved == want
		})
	}
	awaitMoved("b")
	first.As(in.run("staff", "add", "Boss", "--role", "supervisor")).Do("c", "void", "reason", "A test")
	awaitMoved("b c")

	servers.Until(t, "the first node finds the new owner", func() bool { return first.Get("/tables/c").Status == 200 })
	watcher := player.Stream("c")
	second.As(dealers["c"].Token).Do("c", "open")
	watcher.Phase("betting")
	if balance := player.Balance(); balance != "10000.00" {
		t.Errorf("the player has %s", balance)
	}
	in.run("audit")
}
