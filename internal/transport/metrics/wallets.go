package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/sabot-games/sabot/internal/funds/wallet"
)

// scrapeLimit is how long a scrape waits for the database.
const scrapeLimit = 2 * time.Second

var (
	downMetric  = perOperator("sabot_wallet_down", "1 while this node counts the wallet as down.")
	openMetric  = perOperator("sabot_wallet_open_calls", "Calls that are not finished, on all nodes.")
	stuckMetric = perOperator("sabot_wallet_stuck_calls", "Those of them that are stuck.")
)

func perOperator(name, help string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, []string{"operator"}, nil)
}

// Watch adds gauges for each operator's wallet, which are read at the time of each scrape.
func (m *Metrics) Watch(wallets *wallet.Wallets) { m.registry.MustRegister(walletMetrics{wallets}) }

// CountWalletCall records one attempt at a call to a wallet.
func (m *Metrics) CountWalletCall(operator, call, result string, took time.Duration) {
	m.walletCalls.WithLabelValues(operator, call, result).Inc()
	m.walletTimes.WithLabelValues(operator).Observe(took.Seconds())
}

type walletMetrics struct{ wallets *wallet.Wallets }

func (walletMetrics) Describe(into chan<- *prometheus.Desc) {
	into <- downMetric
	into <- openMetric
	into <- stuckMetric
}

// Collect leaves out the counts of open and stuck calls if the database cannot be read, so that they do not falsely show 0.
func (m walletMetrics) Collect(into chan<- prometheus.Metric) {
	ctx, stop := context.WithTimeout(context.Background(), scrapeLimit)
	defer stop()
	operators := m.wallets.Operators()
	if len(operators) == 0 {
		return
	}
	backlogs, err := m.wallets.Backlogs(ctx)
	for _, operator := range operators {
		gauge := func(metric *prometheus.Desc, value int) {
			into <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, float64(value), operator.ID)
		}
		gauge(downMetric, oneIf(m.wallets.IsDown(operator.ID)))
		if err == nil {
			gauge(openMetric, backlogs[operator.ID].Open)
			gauge(stuckMetric, backlogs[operator.ID].Stuck)
		}
	}
}
