package cashier

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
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

// Grant gives a new guest their starting balance. A player can have only one grant, because it takes the empty payment id.
func Grant(tx *store.Tx, player ledger.PlayerID, amount money.Amount) error {
	_, err := book(tx, store.Payment{Player: player, Operator: store.DefaultOperator, Reason: ledger.Grant, Amount: amount})
	return err
}

// Guests turns visitors into play-money players, as far as the settings allow.
type Guests struct {
	store     *store.Store
	config    *config.Config
	balance   money.Amount
	byAddress *throttle.Throttle
}

// NewGuests returns a [Guests] that applies the settings about guests. A guest has the base currency, whose denomination is given.
func NewGuests(db *store.Store, cfg *config.Config, base ledger.Denomination) *Guests {
	perMinute := cfg.Guests.PerMinute
	balance := base.Floor(cfg.Guests.Balance.Amount)
	return &Guests{store: db, config: cfg, balance: balance, byAddress: throttle.New(float64(perMinute)/60, perMinute)}
}

// Admit is [AddGuest] for a visitor. It refuses if the server has no guests, or has had too many from that address.
func (g *Guests) Admit(ctx context.Context, address string) (wire.Guest, error) {
	if !g.config.HasGuests() {
		return wire.Guest{}, refusal.Forbidden("no_guests", "This server has no guests.")
	}
	if wait, ok := g.byAddress.Allow(address); !ok {
		tooMany := refusal.TooFast("rate_limited", "Too many new guests from this address (the setting is guests.per_minute).")
		return wire.Guest{}, tooMany.After(wait)
	}
	return AddGuest(ctx, g.store, g.balance)
}
