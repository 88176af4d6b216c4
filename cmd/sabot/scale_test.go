package main

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/load"
)

// These benchmarks run the load generator against a server in a separate process. `make scale` runs each of them once.

func BenchmarkCrowd(b *testing.B) {
	atSizes(b, func(b *testing.B, players int) { newRack(b, 1024, "15s", "").crowd(b, players) }, 1800, 10_000, 18_000)
}

func BenchmarkCrowdOnAnotherNode(b *testing.B) {
	database, nats := servers.StartPostgresIn(b, "", "max_wal_size=1GB", "min_wal_size=80MB").NewDatabase(b), servers.StartNATS(b).URL()
	r := newRack(b, 1024, "15s", database, "--nats", nats)
	r.start("--nats", nats)
	r.crowd(b, 5000)
}

func BenchmarkSharedCommits(b *testing.B) {
	onBothEngines(b, func(b *testing.B, newDatabase func() string) {
		shared, single := newRack(b, 1024, "1h", newDatabase()), newRack(b, 1, "1h", newDatabase())
		compare(b, "bets/s", func() float64 { return shared.betsPerSecond(60) }, func() float64 { return single.betsPerSecond(6) })
	})
}

// BenchmarkExposure has a limit that is checked for every bet, and never reached.
func BenchmarkExposure(b *testing.B) {
	limited := rackOf(install(b, crowdedTable(1024, "1h")+"max_exposure = \"100000000.00\"\n"))
	unlimited := newRack(b, 1024, "1h", "")
	compare(b, "bets/s", func() float64 { return limited.betsPerSecond(45) }, func() float64 { return unlimited.betsPerSecond(45) })
}

// automaticTables returns the settings of a server with many tables, and their ids with commas between them.
func automaticTables(count int) (settings, ids string) {
	settings = unthrottled
	for i := range count {
		settings += fmt.Sprintf("[[table]]\nid = \"t%d\"\ngame = \"baccarat\"\n", i)
		ids += fmt.Sprintf(",t%d", i)
	}
	return settings, ids[1:]
}

// BenchmarkLobby reports the share of a core that the visitors add to that of 200 tables, which deal with or without them.
func BenchmarkLobby(b *testing.B) {
	settings, _ := automaticTables(200)
	cores := func(b *testing.B, visitors int) float64 {
		r := rackOf(install(b, settings))
		defer r.server.kill()
		r.dealer = ""
		var spent costs
		r.play(load.Plan{Players: 1, Rounds: 3, Bets: 1, Visitors: visitors, Progress: spent.noter(r)})
		return spent.cores()
	}
	alone := cores(b, 0)
	atSizes(b, func(b *testing.B, visitors int) {
		b.ReportMetric(cores(b, visitors)-alone, "cores-for-visitors")
		b.ReportMetric(alone, "cores-for-tables")
	}, 200, 2000)
}

// BenchmarkCheckpoints compares the processor time of a checkpoint with what the server has spent on the bets that it covers.
func BenchmarkCheckpoints(b *testing.B) {
	onBothEngines(b, func(b *testing.B, newDatabase func() string) {
		r := newRack(b, 1024, "1h", newDatabase())
		var playing float64
		compare(b, "cpu-s", func() float64 {
			before := r.gauge("process_cpu_seconds_total")
			r.play(load.Plan{Players: 1000, Rounds: 4, Bets: 10, FlatOut: true})
			playing = r.gauge("process_cpu_seconds_total") - before
			checkpoint := r.command("checkpoint", "continued.json")
			gametest.Must(b, checkpoint.Run())
			return (checkpoint.ProcessState.UserTime() + checkpoint.ProcessState.SystemTime()).Seconds()
		}, func() float64 { return playing })
	})
}

// historyTime returns a function that measures the first player's first page.
func (r *rack) historyTime() func() float64 {
	hash := sha256.Sum256([]byte("first"))
	where := store.Where{Folder: r.folder + "/sabot-data"}
	if len(r.data) > 0 {
		where.URL = r.data[1]
	}
	_, err := servers.SQL(r.t, where).ExecContext(r.t.Context(), `INSERT INTO tokens (hash, player_id, created_at) VALUES ($1, 1, 0)`, hash[:])
	gametest.Must(r.t, err)
	return func() float64 {
		const pages = 200
		began := time.Now()
		for range pages {
			if page := apitest.Into[wire.History](r.server.As("first").Get("/me/history")); page.Next == "" {
				r.t.Fatal("the page is not full")
			}
		}
		return time.Since(began).Seconds() * 1000 / pages
	}
}

func (r *rack) startTime() float64 {
	r.server.kill()
	began := time.Now()
	r.start()
	return time.Since(began).Seconds() * 1000
}

func BenchmarkAMillionPastBets(b *testing.B) {
	onBothEngines(b, func(b *testing.B, newDatabase func() string) {
		old, young := newRack(b, 1024, "1h", newDatabase()), newRack(b, 1024, "1h", newDatabase())
		old.play(load.Plan{Players: 10_000, Rounds: 34, Bets: 3, FlatOut: true})
		young.play(load.Plan{Players: 1, Rounds: 34, Bets: 3, FlatOut: true})
		compare(b, "start-ms", old.startTime, young.startTime)
		compare(b, "history-ms", old.historyTime(), young.historyTime())
		compare(b, "bets/s", func() float64 { return old.betsPerSecond(30) }, func() float64 {
			empty := newRack(b, 1024, "1h", newDatabase())
			defer empty.server.kill()
			return empty.betsPerSecond(30)
		})
	})
}

func BenchmarkTwoHundredRounds(b *testing.B) {
	const players = 10_000
	r := newRack(b, 1024, "1h", "")
	var memory []float64
	note := func() { memory = append(memory, r.kibibytes()) }
	r.play(load.Plan{Players: players, Rounds: 200, Bets: 1, FlatOut: true, Progress: steps(note)})
	median := func(rounds []float64) float64 {
		return (slices.Sorted(slices.Values(rounds))[len(rounds)/2] - memory[0]) / players
	}
	b.ReportMetric(median(memory[11:31]), "early-KiB/player")
	b.ReportMetric(median(memory[181:]), "late-KiB/player")
	b.ReportMetric((slices.Max(memory)-memory[0])/players, "most-KiB/player")
}
