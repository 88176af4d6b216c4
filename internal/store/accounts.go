package store

import (
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/money"
)

// Sheet reads accounts, in the order of their names. In a writing transaction nobody else can change them.
func (tx *Tx) Sheet(accounts ...ledger.Account) (*ledger.Sheet, error) {
	balances := make(map[ledger.Account]ledger.Balance, len(accounts))
	for _, account := range slices.Compact(slices.Sorted(slices.Values(accounts))) {
		balance, err := tx.Balance(account)
		if err != nil {
			return nil, err
		}
		balances[account] = balance
	}
	return ledger.NewSheet(balances), nil
}

// Balance reads one account.
func (tx *Tx) Balance(account ledger.Account) (b ledger.Balance, err error) {
	err = tx.one(`SELECT balance, version FROM accounts WHERE name = ?`, []any{account}, &b.Amount, &b.Version)
	return b, ignoreNotFound(err)
}

func (tx *Tx) saveSheet(sheet *ledger.Sheet) error {
	const query = `
		INSERT INTO accounts VALUES (?, ?, ?)
		ON CONFLICT (name) DO UPDATE SET balance = excluded.balance, version = excluded.version`
	changed := sheet.Changed()
	for _, account := range slices.Sorted(maps.Keys(changed)) {
		if err := tx.exec(query, account, changed[account].Amount, changed[account].Version); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) saveTransfers(book string, entry int64, transfers ...ledger.Transfer) error {
	for position, t := range transfers {
		err := tx.exec(`INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?)`, book, entry, position, t.From, t.To, t.Amount, t.Reason)
		if err != nil {
			return err
		}
	}
	return nil
}

// Transfers returns the transfers of one entry or payment.
func (tx *Tx) Transfers(book string, entry int64) ([]ledger.Transfer, error) {
	const query = `SELECT from_account, to_account, amount, reason FROM transfers WHERE book = ? AND entry = ? ORDER BY position`
	return list(tx, query, []any{book, entry}, func(t *ledger.Transfer) []any { return []any{&t.From, &t.To, &t.Amount, &t.Reason} })
}

// Holdings returns the sum of the house's accounts, and that of the pools. Together they are all that players have lost.
func (tx *Tx) Holdings() (house, pools money.Amount, err error) {
	const query = `SELECT coalesce(sum(balance), 0) FROM accounts WHERE name > ?1 || ':' AND name < ?1 || ';' AND name <> ?2`
	err = errors.Join(tx.one(query, []any{"house", ledger.FractionSource}, &house), tx.one(query, []any{"pool", ""}, &pools))
	return house, pools, err
}

// Pool is a progressive prize's account.
type Pool struct {
	Account ledger.Account
	Amount  money.Amount
}

// Pools returns every pool.
func (tx *Tx) Pools() ([]Pool, error) {
	const query = `SELECT name, balance FROM accounts WHERE name > 'pool:' AND name < 'pool;' ORDER BY name`
	return list(tx, query, nil, func(p *Pool) []any { return []any{&p.Account, &p.Amount} })
}
