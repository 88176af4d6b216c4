package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/tools/load"
)

// rack is a server under measurement.
type rack struct {
	installation

	server  process
	metrics apitest.Client
	dealer  string
	logPath string
}

// crowdedTable returns the settings of a server with one studio table. They end inside that table's section.
func crowdedTable(perCommit int, bettingTime string) string {
	const table = "[[table]]\nid = \"t\"\ngame = \"baccarat\"\ndealer = \"human\"\nside_bets_until_round = 0\n"
	return fmt.Sprintf("%scommands_per_commit = %d\n%sbetting_time = %q\n", unthrottled, perCommit, table, bettingTime)
}

func newRack(b *testing.B, perCommit int, bettingTime, database string, flags ...string) *rack {
	in := install(b, crowdedTable(perCommit, bettingTime))
	if database != "" {
		in = in.on("--database", database)
	}
	return rackOf(in, flags...)
}

func rackOf(in installation, flags ...string) *rack {
	r := &rack{installation: in}
	r.logPath = filepath.Join(in.t.TempDir(), "log")
	log, err := os.Create(r.logPath)
	gametest.Must(r.t, err)
	r.log = log
	r.t.Cleanup(func() {
		gametest.Must(r.t, log.Close())
		if r.t.Failed() {
			r.t.Log(r.logged())
		}
	})
	r.dealer = r.run("staff", "add", "Dealer", "--role", "dealer")
	r.start(flags...)
	return r
}

func (r *rack) logged() string {
	text, err := os.ReadFile(r.logPath)
	gametest.Must(r.t, err)
	return string(text)
}

// start lets the server choose the metrics' port. A port that was chosen here could be taken before the server listens on it.
func (r *rack) start(flags ...string) {
	r.server = r.serve(append(flags, "--metrics", "127.0.0.1:0")...)
	addresses := regexp.MustCompile(`address=(\S+)/metrics`).FindAllStringSubmatch(r.logged(), -1)
	r.metrics = apitest.Client{T: r.t, URL: addresses[len(addresses)-1][1]}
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
	reportRatio(b, unit, these, those)
}

func reportRatio(b *testing.B, unit string, these, those []float64) {
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(median(these), unit)
	b.ReportMetric(median(those), unit+"-against")
	b.ReportMetric(median(these)/median(those), unit+"-ratio")
}

func onBothEngines(b *testing.B, run func(b *testing.B, newDatabase func() string)) {
	b.Run("sqlite", func(b *testing.B) { run(b, func() string { return "" }) })
	b.Run("postgres", func(b *testing.B) {
		postgres := servers.StartPostgresIn(b, "", "max_wal_size=1GB", "min_wal_size=80MB")
		run(b, func() string { return postgres.NewDatabase(b) })
	})
}

// costs is a server's memory and processor time at each of a load generator's steps.
type costs struct {
	kibibytes, seconds []float64
	times              []time.Time
}

func (c *costs) noter(r *rack) steps {
	return func() {
		c.kibibytes = append(c.kibibytes, r.kibibytes())
		c.seconds = append(c.seconds, r.gauge("process_cpu_seconds_total"))
		c.times = append(c.times, time.Now())
	}
}

// These are for a run of three rounds. They return the memory after the second round, and the processor time during it.
func (c *costs) kibibytesEach(players int) float64 {
	return (c.kibibytes[3] - c.kibibytes[0]) / float64(players)
}
func (c *costs) millisecondsEach(players int) float64 {
	return (c.seconds[3] - c.seconds[2]) * 1000 / float64(players)
}
func (c *costs) cores() float64 {
	return (c.seconds[3] - c.seconds[2]) / c.times[3].Sub(c.times[2]).Seconds()
}

// crowd has players bet as people do, for three rounds.
func (r *rack) crowd(b *testing.B, players int) {
	var spent costs
	report := r.play(load.Plan{Players: players, Rounds: 3, Bets: 3, Chat: 60, Progress: spent.noter(r)})
	reportBets(b, report, players*9)
	b.ReportMetric(report.SeatingSeconds, "seating-s")
	b.ReportMetric(report.Result.Max, "last-result-ms")
	b.ReportMetric(spent.kibibytes[3]/1024, "MiB")
	b.ReportMetric(spent.kibibytesEach(players), "KiB/player")
	b.ReportMetric(spent.millisecondsEach(players), "cpu-ms/player-round")
}

func reportBets(b *testing.B, report load.Report, planned int) {
	b.ReportMetric(float64(planned-report.Bets), "refused")
	b.ReportMetric(report.Acknowledgement.P50, "ack-p50-ms")
	b.ReportMetric(report.Acknowledgement.P99, "ack-p99-ms")
}

// atSizes runs a benchmark at each size.
func atSizes(b *testing.B, run func(b *testing.B, size int), sizes ...int) {
	for _, size := range sizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) { run(b, size) })
	}
}
