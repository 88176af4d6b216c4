package main

import (
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/load"
)

// distantDatabase returns the URL of a new PostgreSQL database, each round trip to which takes 2 ms longer than on loopback.
func distantDatabase(b *testing.B) string {
	database, link := linkedDatabase(b, servers.StartPostgresIn(b, "", "max_wal_size=1GB", "min_wal_size=80MB"))
	link.Delay(2 * time.Millisecond)
	return database
}

func BenchmarkDistantCrowd(b *testing.B) {
	atSizes(b, func(b *testing.B, players int) { newRack(b, 1024, "15s", distantDatabase(b)).crowd(b, players) }, 1000, 10_000)
}

func BenchmarkDistantArrivals(b *testing.B) {
	atSizes(b, func(b *testing.B, players int) {
		report := newRack(b, 1024, "15s", distantDatabase(b)).play(load.Plan{Players: players})
		b.ReportMetric(report.SeatingSeconds, "seating-s")
	}, 500, 5000)
}

func BenchmarkDistantTables(b *testing.B) {
	atSizes(b, func(b *testing.B, tables int) {
		settings, ids := automaticTables(tables)
		r := rackOf(install(b, settings).on("--database", distantDatabase(b)))
		r.dealer = ""
		var spent costs
		report := r.play(load.Plan{Table: ids, Players: 5 * tables, Rounds: 3, Bets: 3, Chat: 3 * tables, Progress: spent.noter(r)})
		reportBets(b, report, 5*tables*9)
		b.ReportMetric(spent.cores(), "cores")
	}, 20, 200)
}
