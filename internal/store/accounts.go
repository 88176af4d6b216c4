package store

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// Sheet reads accounts. In a writing transaction it locks them, and with a player's account the rest of what is kept of that
// player. It locks in the order of the names, so a transaction that calls it once cannot be part of a deadlock.
func (tx *Tx) Sheet(accounts ...ledger.Account) (*ledger.Sheet, error) {
	balances, asked := make(map[ledger.Account]ledger.Balance, len(accounts)), NewBulkRows(len(accounts), "account TEXT")
	for _, account := range slices.Compact(slices.SortedFunc(slices.Values(accounts), ledger.Account.Compare)) {
		balances[account] = ledger.Balance{}
		asked.Add(account.String())
	}
	query := `SELECT name, balance, version FROM bulk_rows CROSS JOIN accounts WHERE name = account`
	if tx.writes && tx.store.shared {
		// Only a row can be locked.
		const open = `
		INSERT INTO accounts SELECT account, 0, 0 FROM bulk_rows WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE name = account)
		ORDER BY account ON CONFLICT DO NOTHING`
		if err := tx.ExecWith(asked, open); err != nil {
			return nil, err
		}
		query += ` ORDER BY name FOR NO KEY UPDATE OF accounts`
	}
	var name string
	var amount, version int64
	err := tx.EachWith(asked, query, []any{&name, &amount, &version}, func() error {
		balances[ledger.AccountNamed(name)] = ledger.Balance{Amount: money.Amount(amount), Version: version}
		return nil
	})
	return ledger.NewSheet(balances), err
}

// Balance reads one account.
func (tx *Tx) Balance(account ledger.Account) (b ledger.Balance, err error) {
	err = tx.One(`SELECT balance, version FROM accounts WHERE name = ?`, []any{account.String()}, &b.Amount, &b.Version)
	return b, IgnoreNotFound(err)
}

func (tx *Tx) saveSheet(sheet *ledger.Sheet) error {
	changed := sheet.Changed()
	rows := NewBulkRows(len(changed), "name TEXT, balance BIGINT, version BIGINT")
	for _, account := range slices.SortedFunc(maps.Keys(changed), ledger.Account.Compare) {
		rows.Add(account.String(), int64(changed[account].Amount), changed[account].Version)
	}
	return tx.Insert("accounts", rows, `ON CONFLICT (name) DO UPDATE SET balance = excluded.balance, version = excluded.version`)
}

func (tx *Tx) saveTransfers(entries ...Entry) error {
	rows := NewBulkRows(len(entries),
		"book TEXT, entry BIGINT, position BIGINT, from_account TEXT, to_account TEXT, amount BIGINT, reason TEXT")
	for _, e := range entries {
		for position, t := range e.Transfers {
			rows.Add(e.Book, e.Number, int64(position), t.From.String(), t.To.String(), int64(t.Amount), string(t.Reason))
		}
	}
	return tx.Insert("transfers", rows, "")
}

// Transfers returns the transfers of one entry or payment.
func (tx *Tx) Transfers(book string, entry int64) ([]ledger.Transfer, error) {
	const query = `SELECT from_account, to_account, amount, reason FROM transfers WHERE book = ? AND entry = ? ORDER BY position`
	return List(tx, query, []any{book, entry}, func(t *ledger.Transfer) []any {
		return []any{AccountColumn(&t.From), AccountColumn(&t.To), &t.Amount, &t.Reason}
	})
}

// AccountColumn returns a scanner for an account's name. To give an account to a statement, pass its String.
func AccountColumn(into *ledger.Account) sql.Scanner { return accountColumn{into} }

type accountColumn struct{ into *ledger.Account }

func (c accountColumn) Scan(value any) error {
	name, ok := value.(string)
	if !ok {
		return fmt.Errorf("an account's name is stored as %T", value)
	}
	*c.into = ledger.AccountNamed(name)
	return nil
}

// Holdings is the ledger's side of the reports.
type Holdings struct {
	House, Pools turnover.Total
	// Debts is what corrections could not take back from players. The house's accounts hold it as if it had been paid.
	Debts turnover.Total
}

// Gain returns what the players' balances have lost at the tables.
func (h Holdings) Gain() turnover.Total { return h.House.Plus(h.Pools).Minus(h.Debts) }

// Holdings sums the accounts of the house, the pools and the debts.
func (tx *Tx) Holdings() (Holdings, error) {
	house, houseErr := tx.sumOfAccounts("house")
	pools, poolsErr := tx.sumOfAccounts("pool")
	debts, debtsErr := tx.sumOfAccounts("debt")
	// A debt's account is below zero.
	return Holdings{House: house, Pools: pools, Debts: turnover.Total{}.Minus(debts)}, errors.Join(houseErr, poolsErr, debtsErr)
}

// sumOfAccounts adds up the accounts of one kind that count in cents. SQL's own sum could overflow.
func (tx *Tx) sumOfAccounts(kind string) (sum turnover.Total, err error) {
	const query = `SELECT balance FROM accounts WHERE name > ?1 || ':' AND name < ?1 || ';' AND name <> ?2 AND balance <> 0`
	var balance int64
	err = tx.Each(query, []any{kind, ledger.FractionSource.String()}, []any{&balance}, func() error {
		sum = sum.Plus(turnover.TotalOf(balance))
		return nil
	})
	return sum, err
}

// Pool is a progressive prize's account.
type Pool struct {
	Account ledger.Account
	Amount  money.Amount
}

// Pools returns every pool.
func (tx *Tx) Pools() ([]Pool, error) {
	const query = `SELECT name, balance FROM accounts WHERE name > 'pool:' AND name < 'pool;' AND version > 0 ORDER BY name`
	return List(tx, query, nil, func(p *Pool) []any { return []any{AccountColumn(&p.Account), &p.Amount} })
}
