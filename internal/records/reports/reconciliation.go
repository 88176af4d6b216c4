package reports

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

// Holdings is what the ledger's accounts in one currency hold of the players' losses.
type Holdings struct {
	House, Pools turnover.Total
	// Exchanged is what has gone to the pools through the exchange accounts, less what has come from them. In the base currency it
	// has the other sign.
	Exchanged turnover.Total
	// Debts is what corrections could not take back from players. The house's accounts hold it as if it had been paid.
	Debts turnover.Total
}

// GGR returns what the players' balances have lost at the tables, according to the ledger.
func (h Holdings) GGR() turnover.Total { return h.House.Plus(h.Pools).Plus(h.Exchanged).Minus(h.Debts) }

// ReadHoldings sums the accounts of each currency. It adds them up in Go, because SQL's own sum could overflow.
func ReadHoldings(tx *store.Tx) (map[ledger.Currency]Holdings, error) {
	const query = `SELECT kind, currency, balance FROM accounts WHERE kind IN ('house', 'pool', 'exchange', 'debt') AND balance <> 0`
	all := map[ledger.Currency]Holdings{}
	var kind string
	var currency ledger.Currency
	var balance int64
	err := tx.Each(query, nil, []any{&kind, store.TextColumn(&currency), &balance}, func() error {
		h, held := all[currency], turnover.TotalOf(balance)
		switch kind {
		case ledger.KindHouse.String():
			h.House = h.House.Plus(held)
		case ledger.KindPool.String():
			h.Pools = h.Pools.Plus(held)
		case ledger.KindExchange.String():
			h.Exchanged = h.Exchanged.Plus(held)
		default:
			// A debt's account is below zero.
			h.Debts = h.Debts.Minus(held)
		}
		all[currency] = h
		return nil
	})
	return all, err
}

// Reconciliation compares the turnover with the ledger, in one currency. The two are stored apart, and must show the same GGR.
type Reconciliation struct {
	Currency ledger.Currency
	// GGR is that of all tables since the first day, according to the turnover.
	GGR    turnover.Total
	Ledger Holdings
}

// Reconcile takes the turnover of all days, and the ledger's holdings at the same moment. The base currency comes first.
func Reconcile(daily turnover.Daily, holdings map[ledger.Currency]Holdings) (all []Reconciliation) {
	ggr := map[ledger.Currency]turnover.Total{{}: {}}
	for currency := range holdings {
		ggr[currency] = turnover.Total{}
	}
	for key, sums := range daily {
		own := sums.ForeignGGR
		if key.Currency.IsBase() {
			own = sums.GGR()
		}
		ggr[key.Currency] = ggr[key.Currency].Plus(own)
	}
	for _, currency := range slices.SortedFunc(maps.Keys(ggr), ledger.Currency.Compare) {
		all = append(all, Reconciliation{Currency: currency, GGR: ggr[currency], Ledger: holdings[currency]})
	}
	return all
}

// Agrees reports whether the ledger holds what the turnover adds up to.
func (r Reconciliation) Agrees() bool { return r.GGR == r.Ledger.GGR() }
