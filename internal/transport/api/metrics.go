package api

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
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

type metrics struct {
	registry *prometheus.Registry
	commands *prometheus.CounterVec
	waits    *prometheus.HistogramVec
}

func newMetrics(lobby table.Lobby) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	for _, t := range lobby {
		labels := prometheus.Labels{"table": t.Spec().ID}
		gauge := func(name, help string, value func(wire.Listing) int) {
			opts := prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}
			add.NewGaugeFunc(opts, func() float64 { return float64(value(t.Listing())) })
		}
		gauge("sabot_players", "Players who are connected.", func(l wire.Listing) int { return l.Players })
		gauge("sabot_queued", "Requests that wait for the table.", func(wire.Listing) int { return t.Queued() })
		gauge("sabot_needs_supervisor", "1 while a round is held, its dealer is away or the table is set aside.", func(l wire.Listing) int {
			return oneIf(l.Floor.Held || l.Floor.DealerAway || l.SetAside)
		})
		gauge("sabot_set_aside", "1 while a fault has stopped the table.", func(l wire.Listing) int { return oneIf(l.SetAside) })
		failures := prometheus.CounterOpts{Name: "sabot_failed_batches_total", Help: "Batches that could not be committed.", ConstLabels: labels}
		add.NewCounterFunc(failures, func() float64 { return float64(t.Failures()) })
	}
	return &metrics{
		registry: registry,
		commands: add.NewCounterVec(prometheus.CounterOpts{Name: "sabot_commands_total", Help: "Commands, by ok or the refusal's code."},
			[]string{"table", "result"}),
		waits: add.NewHistogramVec(prometheus.HistogramOpts{Name: "sabot_command_seconds", Help: "The time until a command is answered."},
			[]string{"table"}),
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Metrics returns the handler for Prometheus, which belongs on a port of its own.
func (s *Server) Metrics() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	return mux
}

// count notes a command that has been answered.
func (m *metrics) count(table string, waited time.Duration, err error) {
	result := "ok"
	if err != nil {
		result = cmp.Or(refusal.CodeOf(err), "unavailable")
	}
	m.commands.WithLabelValues(table, result).Inc()
	m.waits.WithLabelValues(table).Observe(waited.Seconds())
}
