// Package cashier pays money into and out of players' balances: deposits, withdrawals, and a guest's starting balance.
package cashier

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// Cashier makes the payments that an operator asks for. With play money, players can ask for their own too.
type Cashier struct {
	Store  *store.Store
	Hub    *feed.Hub
	Config *config.Config
	// Directory has the currencies.
	Directory *operators.Directory
}

// Pay makes a deposit or a withdrawal, and tells the player's open pages. The payment's ID is an idempotency key: a payment that
// is sent again returns the first one, and moves nothing.
func (c Cashier) Pay(ctx context.Context, asked store.Payment) (store.Payment, error) {
	if err := c.checkRequest(asked); err != nil {
		return store.Payment{}, err
	}
	var made store.Payment
	err := c.Store.WriteBeside(ctx, func(tx *store.Tx) (err error) {
		made, err = c.payOnce(tx, asked)
		return err
	})
	if err != nil {
		return store.Payment{}, err
	}
	// This is read after the commit, so that other payments do not wait for it. If it fails, the pages catch up with their next news.
	funds, err := store.GetUnisolated(context.WithoutCancel(ctx), c.Store, func(tx *store.Tx) (store.Funds, error) {
		return tx.FundsOf(asked.Player)
	})
	if err == nil {
		c.Hub.Send(playerprotection.StatusOf(c.Config, funds.Player, funds.Balance).News())
	}
	return made, nil
}

// checkRequest makes the checks that need no database.
func (c Cashier) checkRequest(asked store.Payment) error {
	if !asked.ByOperator && !c.Config.HasCashier() {
		return refusal.Forbidden("no_cashier", "This server has no play-money cashier.")
	}
	if err := wire.CheckID(asked.ID); err != nil {
		return err
	}
	if asked.Amount <= 0 {
		return refusal.Invalid("bad_amount", "An amount must be above zero.")
	}
	return nil
}

// payOnce looks for an earlier payment before it applies any rule, so that a retry succeeds even if the player has been blocked
// or has spent the money since.
func (c Cashier) payOnce(tx *store.Tx, asked store.Payment) (store.Payment, error) {
	status, err := playerprotection.ReadStatus(tx, c.Config, asked.Player)
	if err != nil {
		return asked, err
	}
	asked.Operator = status.Home().Operator
	asked.Currency = status.Home().Currency
	if err := lockID(tx, asked); err != nil {
		return asked, err
	}
	earlier, err := findEarlier(tx, asked)
	if err == nil && !isSameRequest(earlier, asked) {
		return earlier, wire.IDReused()
	}
	if !errors.Is(err, store.ErrNotFound) {
		return earlier, err
	}
	if err := c.admit(tx, status, asked); err != nil {
		return asked, err
	}
	if asked.Number, err = nextNumber(tx, asked.Player); err != nil {
		return asked, err
	}
	err = book(tx, &asked)
	return asked, err
}

func isSameRequest(a, b store.Payment) bool {
	return a.Player == b.Player && a.Reason == b.Reason && a.Amount == b.Amount
}

// admit checks a new payment, and counts a deposit against the player's limits. The caps apply only to a player's own deposits.
func (c Cashier) admit(tx *store.Tx, status playerprotection.Status, asked store.Payment) error {
	if status.Balance().HasWallet {
		return refusal.Conflict("wrong_wallet", "This player's money stays in the operator's wallet.")
	}
	// Another node may only just have added the currency.
	roster, err := c.Directory.AsOf(tx)
	if err != nil {
		return err
	}
	denomination := roster.Denomination(asked.Currency)
	if err := denomination.AdmitCoins(asked.Amount); err != nil || asked.Reason != ledger.Deposit {
		return err
	}
	if err := status.Deposit(tx, asked.Amount); err != nil {
		return err
	}
	maxDeposit := denomination.Scale(c.Config.Cashier.MaxDeposit.Amount)
	maxBalance := denomination.Scale(c.Config.Cashier.MaxBalance.Amount)
	switch {
	case asked.ByOperator:
		return nil
	case asked.Amount > maxDeposit:
		return refusal.Conflict("deposit_too_large", "A deposit is at most %s.", maxDeposit).WithLimit(maxDeposit)
	case status.Balance().Amount > maxBalance-asked.Amount:
		return refusal.Conflict("balance_too_large", "A deposit cannot lift the balance above %s.", maxBalance).WithLimit(maxBalance)
	}
	return nil
}
