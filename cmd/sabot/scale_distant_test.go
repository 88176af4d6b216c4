package main

import (
	"fmt"
	"strings"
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
	newRack(b, 1024, "15s", distantDatabase(b)).crowd(b, 5000)
}

func BenchmarkDistantTables(b *testing.B) {
	settings := unthrottled
	var ids []string
	for i := range 200 {
		ids = append(ids, fmt.Sprint("t", i))
		settings += fmt.Sprintf("[[table]]\nid = %q\ngame = \"baccarat\"\n", ids[i])
	}
	server := install(b, settings).on("--database", distantDatabase(b)).serve()
	plan := load.Plan{URL: server.URL, Table: strings.Join(ids, ","), Players: 1000, Rounds: 1, Bets: 3, Chat: 600, Progress: steps(func() {})}
	report, err := load.Run(b.Context(), plan)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(3000-report.Bets), "refused")
	b.ReportMetric(report.Acknowledgement.P50, "ack-p50-ms")
	b.ReportMetric(report.Acknowledgement.P99, "ack-p99-ms")
}
