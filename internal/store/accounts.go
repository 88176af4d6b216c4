package store

import (
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/money"
)

// Sheet reads accounts. In a writing transaction it locks them, and with a player's account the rest of what is kept of that
// player. It locks in the order of the names, so a transaction that calls it once cannot be part of a deadlock.
func (tx *Tx) Sheet(accounts ...ledger.Account) (*ledger.Sheet, error) {
	balances, asked := make(map[ledger.Account]ledger.Balance, len(accounts)), rowsWith(len(accounts), "account TEXT")
	for _, account := range slices.Compact(slices.Sorted(slices.Values(accounts))) {
		balances[account] = ledger.Balance{}
		asked.add(string(account))
	}
	query := `SELECT name, balance, version FROM given CROSS JOIN accounts WHERE name = account`
	if tx.writes && tx.store.shared {
		// Only a row can be locked.
		const open = `
		INSERT INTO accounts SELECT account, 0, 0 FROM given WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE name = account)
		ORDER BY account ON CONFLICT DO NOTHING`
		if err := tx.execWith(asked, open); err != nil {
			return nil, err
		}
		query += ` ORDER BY name FOR NO KEY UPDATE OF accounts`
	}
	var name string
	var amount, version int64
	err := tx.eachWith(asked, query, []any{&name, &amount, &version}, func() error {
		balances[ledger.Account(name)] = ledger.Balance{Amount: money.Amount(amount), Version: version}
		return nil
	})
	return ledger.NewSheet(balances), err
}

// Balance reads one account.
func (tx *Tx) Balance(account ledger.Account) (b ledger.Balance, err error) {
	err = tx.one(`SELECT balance, version FROM accounts WHERE name = ?`, []any{account}, &b.Amount, &b.Version)
	return b, ignoreNotFound(err)
}

func (tx *Tx) saveSheet(sheet *ledger.Sheet) error {
	changed := sheet.Changed()
	rows := rowsWith(len(changed), "name TEXT, balance BIGINT, version BIGINT")
	for _, account := range slices.Sorted(maps.Keys(changed)) {
		rows.add(string(account), int64(changed[account].Amount), changed[account].Version)
	}
	return tx.insert("accounts", rows, `ON CONFLICT (name) DO UPDATE SET balance = excluded.balance, version = excluded.version`)
}

func (tx *Tx) saveTransfers(entries ...Entry) error {
	rows := rowsWith(len(entries), "book TEXT, entry BIGINT, position BIGINT, from_account TEXT, to_account TEXT, amount BIGINT, reason TEXT")
	for _, e := range entries {
		for position, t := range e.Transfers {
			rows.add(e.Book, e.Number, int64(position), string(t.From), string(t.To), int64(t.Amount), string(t.Reason))
		}
	}
	return tx.insert("transfers", rows, "")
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
	const query = `SELECT name, balance FROM accounts WHERE name > 'pool:' AND name < 'pool;' AND version > 0 ORDER BY name`
	return list(tx, query, nil, func(p *Pool) []any { return []any{&p.Account, &p.Amount} })
}
