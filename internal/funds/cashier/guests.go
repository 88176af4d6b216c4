package cashier

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// AddGuest creates a play-money player and grants their starting balance, in one transaction. Of the result, it fills in only the
// id and the token.
func AddGuest(ctx context.Context, db *store.Store, balance money.Amount) (guest wire.Guest, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		guest, err = players.CreateGuest(tx)
		if err != nil || balance <= 0 {
			return err
		}
		return Grant(tx, ledger.PlayerID(guest.ID), balance)
	})
	return guest, err
}

// Grant gives a new player their starting balance. A player can have only one grant, because it takes the empty payment id.
func Grant(tx *store.Tx, player ledger.PlayerID, amount money.Amount) error {
	_, err := book(tx, store.Payment{Player: player, Reason: ledger.Grant, Amount: amount})
	return err
}
