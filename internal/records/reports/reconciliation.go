package reports

import (
	"errors"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

// Holdings is what the ledger's accounts hold of the players' losses.
type Holdings struct {
	House, Pools turnover.Total
	// Debts is what corrections could not take back from players. The house's accounts hold it as if it had been paid.
	Debts turnover.Total
}

// GGR returns what the players' balances have lost at the tables, according to the ledger.
func (h Holdings) GGR() turnover.Total { return h.House.Plus(h.Pools).Minus(h.Debts) }

// ReadHoldings sums the accounts of the house, the pools and the debts, in the base currency.
func ReadHoldings(tx *store.Tx) (Holdings, error) {
	house, houseErr := sumOfAccounts(tx, ledger.KindHouse)
	pools, poolsErr := sumOfAccounts(tx, ledger.KindPool)
	debts, debtsErr := sumOfAccounts(tx, ledger.KindDebt)
	// A debt's account is below zero.
	return Holdings{House: house, Pools: pools, Debts: turnover.Total{}.Minus(debts)}, errors.Join(houseErr, poolsErr, debtsErr)
}

// sumOfAccounts adds up the accounts of one kind in Go, because SQL's own sum could overflow.
func sumOfAccounts(tx *store.Tx, kind ledger.Kind) (turnover.Total, error) {
	const query = `SELECT balance FROM accounts WHERE kind = ? AND currency = '' AND balance <> 0`
	var sum turnover.Total
	var balance int64
	err := tx.Each(query, []any{kind.String()}, []any{&balance}, func() error {
		sum = sum.Plus(turnover.TotalOf(balance))
		return nil
	})
	return sum, err
}

// Reconciliation compares the turnover with the ledger. The two are stored apart, and must show the same GGR.
type Reconciliation struct {
	// GGR is that of all tables since the first day, according to the turnover.
	GGR    turnover.Total
	Ledger Holdings
}

// Reconcile takes the turnover of all days, and the ledger's holdings at the same moment.
func Reconcile(daily turnover.Daily, holdings Holdings) Reconciliation {
	var ggr turnover.Total
	for _, sums := range daily {
		ggr = ggr.Plus(sums.GGR())
	}
	return Reconciliation{GGR: ggr, Ledger: holdings}
}

// Agrees reports whether the ledger holds what the turnover adds up to.
func (r Reconciliation) Agrees() bool { return r.GGR == r.Ledger.GGR() }
