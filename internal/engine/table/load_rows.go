package table

import (
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// readRows reads the rows that the actions have noted.
func (ld *loader) readRows() error {
	if err := ld.findDebtors(); err != nil {
		return err
	}
	if err := ld.tx.Together(ld.askForRows); err != nil {
		return err
	}
	return ld.readCurrencies()
}

func (ld *loader) askForRows() (err error) {
	if ld.loaded.Receipts, err = ld.tx.Receipts(ld.receipts); err != nil {
		return err
	}
	if ld.loaded.LastBets, err = ld.tx.LastBets(ld.lastBets); err != nil {
		return err
	}
	if ld.loaded.Sheet, err = ld.tx.Sheet(ld.accounts...); err != nil {
		return err
	}
	// The players come after the sheet, because the lock on a player's account is what keeps their row from changing.
	ld.loaded.Players, err = ld.tx.Players(ld.players)
	return err
}

// readCurrencies adds the table's accounts in the currencies of the batch's players, and finds their rates.
func (ld *loader) readCurrencies() (err error) {
	ld.loaded.Roster = ld.directory.Roster()
	currencies := ld.loaded.Sheet.ForeignCurrencies()
	if len(currencies) == 0 {
		return nil
	}
	isUnknown := func(currency ledger.Currency) bool { return !ld.loaded.Roster.Knows(store.Home{Currency: currency}) }
	// Another node may only just have added a currency.
	if slices.ContainsFunc(currencies, isUnknown) {
		if ld.loaded.Roster, err = ld.directory.AsOf(ld.tx); err != nil {
			return err
		}
	}
	return ld.tx.Widen(ld.loaded.Sheet, ledger.ForeignAccountsOfTable(ld.loaded.Table.ID, currencies)...)
}

// findDebtors notes the debt account of each player in the batch who owes something, if debts are collected.
func (ld *loader) findDebtors() error {
	if !ld.loaded.Table.CollectsDebts {
		return nil
	}
	debtors, err := ld.tx.Debtors(ld.accounts)
	ld.loaded.Debtors = map[ledger.PlayerID]bool{}
	for _, player := range debtors {
		ld.loaded.Debtors[player] = true
		ld.accounts = append(ld.accounts, ledger.Debt(player))
	}
	return err
}
