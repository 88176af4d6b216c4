package store

import (
	"database/sql"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Sheet reads accounts. In a writing transaction it also locks them. The lock on a player's account stands for everything else
// that is stored about that player, such as their guard.
//
// It locks in the order of the accounts' names, so transactions that each call it once cannot deadlock.
func (tx *Tx) Sheet(accounts ...ledger.Account) (*ledger.Sheet, error) {
	accounts = slices.Compact(slices.SortedFunc(slices.Values(accounts), ledger.Account.Compare))
	balances := make(map[ledger.Account]ledger.Balance, len(accounts))
	asked := NewBulkRows(len(accounts), "account TEXT")
	for _, account := range accounts {
		balances[account] = ledger.Balance{}
		asked.Add(account.String())
	}
	query := `SELECT name, coalesce(known, balance), version, net, currency, undebited FROM bulk_rows CROSS JOIN accounts WHERE name = account`
	if tx.writes && tx.store.shared {
		// PostgreSQL can lock only a row that exists.
		if err := tx.openAccounts(accounts); err != nil {
			return nil, err
		}
		query += ` ORDER BY name FOR NO KEY UPDATE OF accounts`
	}
	// Scanning into plain types spares package sql its reflection, on the path of every bet.
	var account ledger.Account
	var amount, version, net int64
	var currency ledger.Currency
	var undebited sql.NullInt64
	err := tx.EachWith(asked, query, []any{AccountColumn(&account), &amount, &version, &net, TextColumn(&currency), &undebited}, func() error {
		balances[account] = ledger.Balance{
			Amount: money.Amount(amount), Version: version, Net: money.Amount(net), Currency: currency,
			HasWallet: undebited.Valid, Undebited: money.Amount(undebited.Int64),
		}
		return nil
	})
	return ledger.NewSheet(balances), err
}

// Widen adds accounts to a sheet, once the players' currencies on it have shown which are needed. That breaks the order of the locks,
// so they must be accounts that no other transaction can be holding, such as a table's own.
func (tx *Tx) Widen(sheet *ledger.Sheet, accounts ...ledger.Account) error {
	further, err := tx.Sheet(accounts...)
	if err == nil {
		sheet.Include(further)
	}
	return err
}

// OpenAccountsOf gives a new player's balance and debt their currency. An account in the base currency needs no opening.
func (tx *Tx) OpenAccountsOf(player ledger.PlayerID, currency ledger.Currency) error {
	if currency.IsBase() {
		return nil
	}
	rows := NewBulkRows(2, accountIdentity)
	for _, account := range game.AccountsOf(player) {
		rows.Add(account.String(), account.Kind().String(), int64(player), "", currency.String())
	}
	// On PostgreSQL, a command that named this number before it was given out has left empty rows.
	return tx.Insert("accounts", rows, `ON CONFLICT (name) DO UPDATE SET currency = excluded.currency`)
}

// GiveWallet makes a wallet player of one whose account has never been used.
func (tx *Tx) GiveWallet(player ledger.PlayerID) error {
	rows := NewBulkRows(1, accountIdentity+", known BIGINT, undebited BIGINT")
	addAccountRow(rows, ledger.Player(player), int64(0), int64(0))
	return tx.Insert("accounts", rows, `ON CONFLICT (name) DO UPDATE SET known = 0, undebited = 0`)
}

// Balance reads one account, without locking it.
func (tx *Tx) Balance(account ledger.Account) (b ledger.Balance, err error) {
	err = tx.One(`SELECT `+balanceFields+` FROM accounts WHERE name = ?`, []any{account.String()}, balanceColumns(&b)...)
	return b, IgnoreNotFound(err)
}

const balanceFields = `coalesce(known, balance), version, net, currency, known IS NOT NULL, coalesce(undebited, 0)`

func balanceColumns(b *ledger.Balance) []any {
	return []any{&b.Amount, &b.Version, &b.Net, TextColumn(&b.Currency), &b.HasWallet, &b.Undebited}
}

// accountIdentity is the columns that say which account a row is. They never change.
const accountIdentity = "name TEXT, kind TEXT, player_id BIGINT, owner TEXT, currency TEXT"

// addAccountRow adds a row with the columns of [accountIdentity], followed by the other values.
func addAccountRow(rows *BulkRows, account ledger.Account, others ...any) {
	player, owner := account.Owner()
	rows.Add(account.String(), account.Kind().String(), int64(player), owner, account.Currency().String())
	rows.values = append(rows.values, others...)
}

// openAccounts adds an empty row for each of the accounts that has none.
func (tx *Tx) openAccounts(accounts []ledger.Account) error {
	rows := NewBulkRows(len(accounts), accountIdentity)
	for _, account := range accounts {
		addAccountRow(rows, account)
	}
	// ON CONFLICT alone would wait for every transaction that is changing one of the rows.
	return tx.ExecWith(rows, `
		INSERT INTO accounts (name, kind, player_id, owner, currency)
		SELECT * FROM bulk_rows WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE accounts.name = bulk_rows.name)
		ORDER BY name ON CONFLICT DO NOTHING`)
}

// SavePosted stores the transfers of some entries that were posted to a sheet outside any table, together with the balances that they
// led to. A table's commit uses [Tx.Save] instead.
func (tx *Tx) SavePosted(sheet *ledger.Sheet, entries ...Entry) error {
	if err := tx.saveTransfers(entries...); err != nil {
		return err
	}
	return tx.SaveSheet(sheet)
}

// SaveSheet stores the accounts that have changed.
func (tx *Tx) SaveSheet(sheet *ledger.Sheet) error {
	changed := sheet.Changed()
	rows := NewBulkRows(len(changed), accountIdentity+", balance BIGINT, version BIGINT, net BIGINT")
	wallets := NewBulkRows(0, "account TEXT, amount BIGINT, changes BIGINT, result BIGINT, chips BIGINT")
	for _, account := range slices.SortedFunc(maps.Keys(changed), ledger.Account.Compare) {
		if b := changed[account]; b.HasWallet {
			wallets.Add(account.String(), int64(b.Amount), b.Version, int64(b.Net), int64(b.Undebited))
		} else {
			addAccountRow(rows, account, int64(b.Amount), b.Version, int64(b.Net))
		}
	}
	const saveWallets = `
		UPDATE accounts SET balance = result, net = result, known = amount, version = changes, undebited = chips
		FROM bulk_rows WHERE name = account`
	if err := tx.ExecWith(wallets, saveWallets); err != nil {
		return err
	}
	return tx.Insert("accounts", rows,
		`ON CONFLICT (name) DO UPDATE SET balance = excluded.balance, version = excluded.version, net = excluded.net`)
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

// Debtors returns the players who owe something, among those whose balance is one of some accounts.
func (tx *Tx) Debtors(accounts []ledger.Account) (debtors []ledger.PlayerID, _ error) {
	asked := NewBulkRows(len(accounts), "player BIGINT")
	for _, account := range accounts {
		if player, _ := account.Owner(); account.Kind() == ledger.KindPlayer {
			asked.Add(player)
		}
	}
	const query = `SELECT player_id FROM bulk_rows CROSS JOIN accounts WHERE kind = 'debt' AND player_id = player AND balance < 0`
	var player ledger.PlayerID
	err := tx.EachWith(asked, query, []any{&player}, func() error {
		debtors = append(debtors, player)
		return nil
	})
	return debtors, err
}
