// Package metrics serves the figures that Prometheus scrapes, and the profiles of pprof.
package metrics

import (
	"cmp"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/registry"
)

// Metrics has the figures of the process, of each table, and of the commands that clients send.
type Metrics struct {
	registry *prometheus.Registry
	commands *prometheus.CounterVec
	waits    *prometheus.HistogramVec

	walletCalls *prometheus.CounterVec
	walletTimes *prometheus.HistogramVec
}

// New returns the metrics for the tables of a registry.
func New(tables *registry.Registry) *Metrics {
	all := prometheus.NewRegistry()
	all.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), tableMetrics{tables})
	add := promauto.With(all)
	return &Metrics{
		registry: all,
		commands: add.NewCounterVec(prometheus.CounterOpts{Name: "sabot_commands_total", Help: "Commands, by ok or the refusal's code."},
			[]string{"table", "result"}),
		waits: add.NewHistogramVec(prometheus.HistogramOpts{Name: "sabot_command_seconds", Help: "The time until a command is answered."},
			[]string{"table"}),
		walletCalls: add.NewCounterVec(prometheus.CounterOpts{Name: "sabot_wallet_calls_total", Help: "Attempts, by ok, refused or no_answer."},
			[]string{"operator", "call", "result"}),
		walletTimes: add.NewHistogramVec(prometheus.HistogramOpts{Name: "sabot_wallet_call_seconds", Help: "The time that an attempt takes."},
			[]string{"operator"}),
	}
}

// tableMetrics collects the figures of the tables that the registry has at the time of each scrape.
type tableMetrics struct{ tables *registry.Registry }

var (
	playersMetric    = perTable("sabot_players", "Players who are connected.")
	queuedMetric     = perTable("sabot_queued", "Requests that wait for the table.")
	supervisorMetric = perTable("sabot_needs_supervisor", "1 while a round is held, its dealer is away or the table is set aside.")
	setAsideMetric   = perTable("sabot_set_aside", "1 while a fault has stopped the table.")
	failuresMetric   = perTable("sabot_failed_batches_total", "Batches that could not be committed.")
)

func perTable(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"table"}, nil)
}

func (m tableMetrics) Describe(into chan<- *prometheus.Desc) { prometheus.DescribeByCollect(m, into) }

func (m tableMetrics) Collect(into chan<- prometheus.Metric) {
	for _, t := range m.tables.All() {
		id, listing := t.Spec().ID, t.Listing()
		gauge := func(metric *prometheus.Desc, value int) {
			into <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, float64(value), id)
		}
		gauge(playersMetric, listing.Players)
		gauge(queuedMetric, t.Queued())
		gauge(supervisorMetric, oneIf(listing.Floor.Held || listing.Floor.DealerAway || listing.SetAside))
		gauge(setAsideMetric, oneIf(listing.SetAside))
		into <- prometheus.MustNewConstMetric(failuresMetric, prometheus.CounterValue, float64(t.Failures()), id)
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Handler returns the handler of /metrics and /debug/pprof. It asks for no token, so it belongs on a private port.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	return mux
}

// CountCommand records the result of a command, and how long its sender waited for the answer.
func (m *Metrics) CountCommand(table string, waited time.Duration, err error) {
	result := "ok"
	if err != nil {
		result = cmp.Or(refusal.CodeOf(err), "unavailable")
	}
	m.commands.WithLabelValues(table, result).Inc()
	m.waits.WithLabelValues(table).Observe(waited.Seconds())
}
