package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strconv"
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

// rack is a server under measurement.
type rack struct {
	installation

	server  process
	metrics apitest.Client
	dealer  string
}

func newRack(b *testing.B, perCommit int, bettingTime, database string, flags ...string) *rack {
	const table = "[[table]]\nid = \"t\"\ngame = \"baccarat\"\ndealer = \"human\"\nside_bets_until_round = 0\n"
	settings := fmt.Sprintf("%scommands_per_commit = %d\n%sbetting_time = %q\n", unthrottled, perCommit, table, bettingTime)
	r := &rack{installation: install(b, settings)}
	if r.log = io.Discard; database != "" {
		r.installation = r.on("--database", database)
	}
	r.dealer = r.run("staff", "add", "Dealer", "--role", "dealer")
	r.start(flags...)
	return r
}

func (r *rack) start(flags ...string) {
	free, err := new(net.ListenConfig).Listen(r.t.Context(), "tcp", "127.0.0.1:0")
	gametest.Must(r.t, err)
	gametest.Must(r.t, free.Close())
	r.server = r.serve(append(flags, "--metrics", free.Addr().String())...)
	r.metrics = apitest.Client{T: r.t, URL: "http://" + free.Addr().String()}
}

func (r *rack) gauge(name string) float64 {
	found := regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindSubmatch(r.metrics.Page("/metrics").Body)
	value, err := strconv.ParseFloat(string(found[1]), 64)
	gametest.Must(r.t, err)
	return value
}

func (r *rack) kibibytes() float64 { return r.gauge("process_resident_memory_bytes") / 1024 }

// steps is a writer for the load generator's progress. It is called while the players connect, and before each round.
type steps func()

func (step steps) Write(line []byte) (int, error) {
	step()
	return len(line), nil
}

func (r *rack) play(plan load.Plan) load.Report {
	if plan.URL, plan.DealerToken = r.server.URL, r.dealer; plan.Progress == nil {
		plan.Progress = io.Discard
	}
	report, err := load.Run(r.t.Context(), plan)
	gametest.Must(r.t, err)
	return report
}

func (r *rack) betsPerSecond(bets int) float64 {
	return r.play(load.Plan{Players: 1000, Rounds: 1, Bets: bets, FlatOut: true}).BetsPerSecond
}

// compare measures two things in turn, five times, and reports their medians and the ratio of those.
func compare(b *testing.B, unit string, this, that func() float64) {
	var these, those []float64
	for range 5 {
		these, those = append(these, this()), append(those, that())
	}
	slices.Sort(these)
	slices.Sort(those)
	b.ReportMetric(these[2], unit)
	b.ReportMetric(those[2], unit+"-against")
	b.ReportMetric(these[2]/those[2], unit+"-ratio")
}

func onBothEngines(b *testing.B, run func(b *testing.B, newDatabase func() string)) {
	b.Run("sqlite", func(b *testing.B) { run(b, func() string { return "" }) })
	b.Run("postgres", func(b *testing.B) {
		postgres := servers.StartPostgresIn(b, "", "max_wal_size=1GB", "min_wal_size=80MB")
		run(b, func() string { return postgres.NewDatabase(b) })
	})
}

// crowd has players bet as people do, for three rounds. It reports the server's costs for the second of them.
func (r *rack) crowd(b *testing.B, players int) {
	var memory, seconds []float64
	note := func() {
		memory = append(memory, r.kibibytes())
		seconds = append(seconds, r.gauge("process_cpu_seconds_total"))
	}
	report := r.play(load.Plan{Players: players, Rounds: 3, Bets: 3, Progress: steps(note)})
	b.ReportMetric(report.SeatingSeconds, "seating-s")
	b.ReportMetric(float64(players*9-report.Bets), "refused")
	b.ReportMetric(report.Acknowledgement.P50, "ack-p50-ms")
	b.ReportMetric(report.Acknowledgement.P99, "ack-p99-ms")
	b.ReportMetric(report.Result.Max, "last-result-ms")
	b.ReportMetric((memory[3]-memory[0])/float64(players), "KiB/player")
	b.ReportMetric((seconds[3]-seconds[2])*1000/float64(players), "cpu-ms/player-round")
}

func BenchmarkCrowd(b *testing.B) {
	onBothEngines(b, func(b *testing.B, newDatabase func() string) {
		for _, players := range []int{1000, 5000, 10_000} {
			b.Run(strconv.Itoa(players), func(b *testing.B) { newRack(b, 1024, "15s", newDatabase()).crowd(b, players) })
		}
	})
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
