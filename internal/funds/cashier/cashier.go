// Package cashier pays money into and out of players' balances: deposits, withdrawals, and a guest's starting balance.
package cashier

import (
	"cmp"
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
	var status playerprotection.Status
	err := c.Store.Write(ctx, func(tx *store.Tx) (err error) {
		made, err = c.payOnce(tx, asked)
		if err != nil {
			return err
		}
		status, err = playerprotection.ReadStatus(tx, c.Config, asked.Player)
		return err
	})
	if err != nil {
		return store.Payment{}, err
	}
	c.Hub.Send(status.News())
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
	player, err := tx.Player(asked.Player)
	if err != nil {
		return asked, err
	}
	asked.Operator = player.Operator
	asked.Currency = player.Currency
	earlier, err := findEarlier(tx, asked)
	if err == nil && !isSameRequest(earlier, asked) {
		return earlier, wire.IDReused()
	}
	if !errors.Is(err, store.ErrNotFound) {
		return earlier, err
	}
	if balance, err := tx.Balance(ledger.Player(player.ID)); err != nil || balance.HasWallet {
		return asked, cmp.Or[error](err, refusal.Conflict("wrong_wallet", "This player's money stays in the operator's wallet."))
	}
	// Another node may only just have added the currency.
	roster, err := c.Directory.AsOf(tx)
	if err != nil {
		return asked, err
	}
	if err := roster.Denomination(player.Currency).AdmitCoins(asked.Amount); err != nil {
		return asked, err
	}
	made, err := book(tx, asked)
	if err != nil || made.Reason != ledger.Deposit {
		return made, err
	}
	// A refusal rolls the transaction back, and the payment with it.
	return made, c.admitDeposit(tx, made)
}

func isSameRequest(a, b store.Payment) bool {
	return a.Player == b.Player && a.Reason == b.Reason && a.Amount == b.Amount
}

// admitDeposit checks a deposit that has been booked, which has locked the player. The caps apply only to a player's own deposits.
func (c Cashier) admitDeposit(tx *store.Tx, deposit store.Payment) error {
	status, err := playerprotection.ReadStatus(tx, c.Config, deposit.Player)
	if err != nil {
		return err
	}
	if err := status.Deposit(tx, deposit.Amount); err != nil {
		return err
	}
	denomination := c.Directory.Roster().Denomination(deposit.Currency)
	maxDeposit := denomination.Scale(c.Config.Cashier.MaxDeposit.Amount)
	maxBalance := denomination.Scale(c.Config.Cashier.MaxBalance.Amount)
	switch {
	case deposit.ByOperator:
		return nil
	case deposit.Amount > maxDeposit:
		return refusal.Conflict("deposit_too_large", "A deposit is at most %s.", maxDeposit).WithLimit(maxDeposit)
	case deposit.Balance > maxBalance:
		return refusal.Conflict("balance_too_large", "A deposit cannot lift the balance above %s.", maxBalance).WithLimit(maxBalance)
	}
	return nil
}
