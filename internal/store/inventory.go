package store

import (
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/money"
)

// Inventory is how many rows of each kind there are. By it the audit knows that none escaped its notice.
type Inventory struct{ Entries, Transfers, Rounds, Results int64 }

// Inventory counts the rows.
func (tx *Tx) Inventory() (in Inventory, err error) {
	const query = `
		SELECT (SELECT count(*) FROM journal), (SELECT count(*) FROM transfers),
			(SELECT count(*) FROM rounds), (SELECT count(*) FROM results)`
	err = tx.one(query, nil, &in.Entries, &in.Transfers, &in.Rounds, &in.Results)
	return in, err
}

// AllBooks returns every book.
func (tx *Tx) AllBooks() ([]Book, error) {
	return list(tx, selectBooks+`ORDER BY name`, nil, bookColumns)
}

// EachPayment calls visit with every payment.
func (tx *Tx) EachPayment(visit func(Payment) error) error {
	var p Payment
	return tx.each(selectPayments+`ORDER BY player_id, number`, nil, paymentColumns(&p), func() error { return visit(p) })
}

// AllBalances returns what every account holds.
func (tx *Tx) AllBalances() (map[ledger.Account]money.Amount, error) {
	balances := map[ledger.Account]money.Amount{}
	var account ledger.Account
	var amount money.Amount
	err := tx.each(`SELECT name, balance FROM accounts`, nil, []any{&account, &amount}, func() error {
		balances[account] = amount
		return nil
	})
	return balances, err
}
