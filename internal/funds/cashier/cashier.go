// Package cashier keeps players' accounts: what is paid in and out, and the protection that they are under.
package cashier

import (
	"cmp"
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Cashier takes the operator's payments, and with play money the players' own.
type Cashier struct {
	Store  *store.Store
	Hub    *feed.Hub
	Config *config.Config
}

// Pay makes a deposit or a withdrawal. One that was made before with the same id succeeds again and moves nothing.
func (c Cashier) Pay(ctx context.Context, asked store.Payment) (made store.Payment, err error) {
	if !asked.ByOperator && !c.Config.HasCashier() {
		return made, refusal.Forbidden("no_cashier", "This server has no play-money cashier.")
	}
	if err := wire.CheckID(asked.ID); err != nil {
		return made, err
	}
	if asked.Amount <= 0 {
		return made, refusal.Invalid("bad_amount", "An amount must be above zero.")
	}
	var after standing
	err = c.Store.Write(ctx, func(tx *store.Tx) error {
		if made, err = c.payOnce(tx, asked); err != nil {
			return err
		}
		after, err = c.standingOf(tx, asked.Player)
		return err
	})
	if err != nil {
		return made, err
	}
	c.tell(after)
	return made, nil
}

func (c Cashier) payOnce(tx *store.Tx, asked store.Payment) (store.Payment, error) {
	earlier, err := tx.Payment(asked.Player, asked.ID)
	if asked.ByOperator {
		earlier, err = tx.OperatorsPayment(asked.ID)
	}
	switch {
	case err == nil && (earlier.Player != asked.Player || earlier.Reason != asked.Reason || earlier.Amount != asked.Amount):
		return earlier, wire.IDReused()
	case !errors.Is(err, store.ErrNotFound):
		return earlier, err
	}
	asked.At = store.Now()
	made, err := tx.Pay(asked)
	if err != nil || made.Reason != ledger.Deposit {
		return made, err
	}
	// A refusal from here on undoes the payment with the transaction.
	player, err := tx.Player(asked.Player)
	if err := cmp.Or(err, player.Guard.AdmitPlay(asked.At)); err != nil || asked.ByOperator {
		return made, err
	}
	if most := c.Config.Cashier.MaxDeposit.Amount; made.Amount > most {
		return made, refusal.Conflict("deposit_too_large", "A deposit is at most %s.", most).WithLimit(most)
	}
	if most := c.Config.Cashier.MaxBalance.Amount; made.Balance > most {
		return made, refusal.Conflict("balance_too_large", "A deposit cannot lift the balance above %s.", most).WithLimit(most)
	}
	return made, nil
}
