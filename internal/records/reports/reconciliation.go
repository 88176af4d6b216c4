package reports

import (
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

// Reconciliation compares the turnover with the ledger. The two are stored apart, and must show the same GGR.
type Reconciliation struct {
	// GGR is that of all tables since the first day, according to the turnover.
	GGR    turnover.Total
	Ledger store.Holdings
}

// Reconcile takes the turnover of all days, and the ledger's holdings at the same moment.
func Reconcile(daily turnover.Daily, holdings store.Holdings) Reconciliation {
	var ggr turnover.Total
	for _, sums := range daily {
		ggr = ggr.Plus(sums.GGR())
	}
	return Reconciliation{GGR: ggr, Ledger: holdings}
}

// Agrees reports whether the ledger holds what the turnover adds up to.
func (r Reconciliation) Agrees() bool { return r.GGR == r.Ledger.Gain() }
