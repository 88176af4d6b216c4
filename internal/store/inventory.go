package store

import (
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// LastPayment returns the serial of the latest payment, or 0.
func (tx *Tx) LastPayment() (serial int64, err error) {
	err = tx.One(`SELECT coalesce(max(serial), 0) FROM payments`, nil, &serial)
	return serial, err
}

// EachPayment calls visit with every payment up to and including the one with the serial last.
func (tx *Tx) EachPayment(last int64, visit func(Payment) error) error {
	for after := int64(math.MinInt64); ; {
		page, err := tx.PaymentsAfter(after, pageRows)
		page = slices.DeleteFunc(page, func(p Payment) bool { return p.Serial > last })
		if err != nil || len(page) == 0 {
			return err
		}
		if err := forEach(page, visit); err != nil {
			return err
		}
		after = page[len(page)-1].Serial
	}
}

// AllBalances returns what every account holds that was ever used.
func (tx *Tx) AllBalances() (map[ledger.Account]money.Amount, error) {
	balances := map[ledger.Account]money.Amount{}
	var account ledger.Account
	var amount money.Amount
	const query = `SELECT name, balance FROM accounts WHERE version > 0 OR balance <> 0`
	err := tx.Each(query, nil, []any{AccountColumn(&account), &amount}, func() error {
		balances[account] = amount
		return nil
	})
	return balances, err
}
