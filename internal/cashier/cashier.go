// Package cashier lets players put play money into their account and take it out.
package cashier

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
)

// Cashier is the play-money cashier.
type Cashier struct {
	Store  *store.Store
	Hub    *feed.Hub
	Config *config.Config
}

// Pay makes a deposit or a withdrawal. One that was made before with the same id succeeds again and moves nothing.
func (c Cashier) Pay(ctx context.Context, asked store.Payment) (made store.Payment, err error) {
	if !c.Config.HasCashier() {
		return made, refusal.Forbidden("no_cashier", "This server has no play-money cashier.")
	}
	if err := wire.CheckID(asked.ID); err != nil {
		return made, err
	}
	if asked.Amount <= 0 {
		return made, refusal.Invalid("bad_amount", "An amount must be above zero.")
	}
	var balance ledger.Balance
	err = c.Store.Write(ctx, func(tx *store.Tx) error {
		if made, err = c.payOnce(tx, asked); err != nil {
			return err
		}
		balance, err = tx.Balance(ledger.Player(asked.Player))
		return err
	})
	if err != nil {
		return made, err
	}
	message := wire.Message{Type: "balance", Balance: new(wire.BalanceOf(balance))}.Encode()
	c.Hub.Tell(asked.Player, func(string) []byte { return message })
	return made, nil
}

func (c Cashier) payOnce(tx *store.Tx, asked store.Payment) (store.Payment, error) {
	earlier, err := tx.Payment(asked.Player, asked.ID)
	switch {
	case err == nil && (earlier.Reason != asked.Reason || earlier.Amount != asked.Amount):
		return earlier, wire.IDReused()
	case !errors.Is(err, store.ErrNotFound):
		return earlier, err
	}
	asked.At = store.Now()
	made, err := tx.Pay(asked)
	if err != nil || made.Reason != ledger.Deposit {
		return made, err
	}
	// A refusal here undoes the payment with the transaction.
	if most := c.Config.Cashier.MaxDeposit.Amount; made.Amount > most {
		return made, refusal.Conflict("deposit_too_large", "A deposit is at most %s.", most).WithLimit(most)
	}
	if most := c.Config.Cashier.MaxBalance.Amount; made.Balance > most {
		return made, refusal.Conflict("balance_too_large", "A deposit cannot lift the balance above %s.", most).WithLimit(most)
	}
	return made, nil
}
