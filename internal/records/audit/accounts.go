package audit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// accountRow is a row of the table accounts.
type accountRow struct {
	columns      typedColumns
	balance, net money.Amount
	// currency is the one that the account must count in: that in its name, or its player's.
	currency  ledger.Currency
	hasWallet bool
	undebited money.Amount
}

// typedColumns are the columns that SQL selects accounts by. They repeat what the account's name says.
type typedColumns struct {
	kind     string
	player   ledger.PlayerID
	owner    string
	currency string
}

func columnsOf(account ledger.Account, currency ledger.Currency) typedColumns {
	player, owner := account.Owner()
	return typedColumns{kind: account.Kind().String(), player: player, owner: owner, currency: currency.String()}
}

// readAccounts returns the rows of the accounts that have been used. On PostgreSQL there are others, which exist only to be locked.
func readAccounts(tx *store.Tx) (map[ledger.Account]accountRow, error) {
	const query = `
		SELECT name, kind, player_id, owner, accounts.currency, balance, net, coalesce(players.currency, ''),
			known IS NOT NULL, coalesce(undebited, 0)
		FROM accounts LEFT JOIN players ON players.id = player_id WHERE version > 0 OR balance <> 0 OR net <> 0`
	rows := map[ledger.Account]accountRow{}
	var account ledger.Account
	var row accountRow
	typed := &row.columns
	into := []any{
		store.AccountColumn(&account), &typed.kind, &typed.player, &typed.owner, &typed.currency, &row.balance, &row.net,
		store.TextColumn(&row.currency), &row.hasWallet, &row.undebited,
	}
	err := tx.Each(query, nil, into, func() error {
		row.currency = cmp.Or(account.Currency(), row.currency)
		rows[account] = row
		return nil
	})
	return rows, err
}

// Balances returns the stored balance of every account that has been used.
func Balances(tx *store.Tx) (map[ledger.Account]money.Amount, error) {
	rows, err := readAccounts(tx)
	balances := make(map[ledger.Account]money.Amount, len(rows))
	for account, row := range rows {
		balances[account] = row.balance
	}
	return balances, err
}

// replayedAccounts is what the replayed transfers have put in each account.
type replayedAccounts map[ledger.Account]ledger.Balance

// add books a transfer. Unlike a [ledger.Sheet] it refuses nothing, since the books are not replayed in the order of their play.
func (r replayedAccounts) add(transfer ledger.Transfer) {
	r.change(transfer.From, -transfer.Amount, transfer.Reason)
	r.change(transfer.To, transfer.Amount, transfer.Reason)
}

func (r replayedAccounts) change(account ledger.Account, change money.Amount, reason ledger.Reason) {
	balance := r[account]
	balance.Amount += change
	if account.Kind() == ledger.KindPlayer && reason.IsPlay() {
		balance.Net += change
	}
	r[account] = balance
}

// checkAccounts looks at every account that the database or the replay knows of.
func (a *audit) checkAccounts() {
	accounts := slices.Collect(maps.Keys(a.stored.accounts))
	accounts = slices.AppendSeq(accounts, maps.Keys(a.replayed))
	accounts = slices.AppendSeq(accounts, maps.Keys(a.staked))
	slices.SortFunc(accounts, ledger.Account.Compare)
	for _, account := range slices.Compact(accounts) {
		a.checkBalance(account)
		a.checkColumns(account)
	}
	a.checkCurrencies()
	a.Accounts = len(a.stored.accounts)
}

func (a *audit) checkBalance(account ledger.Account) {
	holds := a.stored.accounts[account].balance
	if due := a.replayed[account].Amount; holds != due {
		a.found("account %s holds %s, and the replay gives %s", account, holds, due)
	}
	if holds < 0 && !account.MayOverdraw() && !a.stored.accounts[account].hasWallet {
		a.found("account %s is overdrawn: %s", account, holds)
	}
	if !a.readings.lead(account, money.Amount(a.opening.Accounts[account.String()].Balance), holds) {
		a.found("account %s was paid into or out of at a value that it did not have", account)
	}
	if staked, isStakes := a.staked[account]; isStakes && holds != staked {
		a.found("account %s holds %s, and %s is staked", account, holds, staked)
	}
}

// checkColumns checks the rest of an account's row, if it has one.
func (a *audit) checkColumns(account ledger.Account) {
	row, isStored := a.stored.accounts[account]
	if !isStored {
		return
	}
	if due := a.replayed[account].Net; row.net != due {
		a.found("account %s has a net result of %s, and the replay gives %s", account, row.net, due)
	}
	if player, _ := account.Player(); row.undebited != a.undebited[player] {
		a.found("account %s has %s of undebited stakes, and the replay gives %s", account, row.undebited, a.undebited[player])
	}
	if due := columnsOf(account, row.currency); row.columns != due {
		a.found("account %s is stored as %+v, and its name says %+v", account, row.columns, due)
	}
}

// checkCurrencies checks that the accounts of each currency sum to zero.
func (a *audit) checkCurrencies() {
	sums := map[ledger.Currency]turnover.Total{}
	for _, row := range a.stored.accounts {
		sums[row.currency] = sums[row.currency].Plus(turnover.TotalOf(int64(row.balance)))
	}
	for _, currency := range slices.SortedFunc(maps.Keys(sums), ledger.Currency.Compare) {
		switch sum := sums[currency]; {
		case sum == turnover.Total{}:
		case currency.IsBase():
			a.found("the accounts sum to %s instead of zero", sum)
		default:
			a.found("the accounts in %s sum to %s instead of zero", currency, sum)
		}
	}
}
