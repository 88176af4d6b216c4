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

// mostGuestsAtOnce is how many sign-ups can share a transaction.
const mostGuestsAtOnce = 512

// AddGuest creates a play-money player and grants their starting balance, in one transaction. Of the result, it fills in only the
// id and the token.
func AddGuest(ctx context.Context, db *store.Store, balance money.Amount) (wire.Guest, error) {
	guests, err := addGuests(ctx, db, 1, balance)
	if err != nil {
		return wire.Guest{}, err
	}
	return guests[0], nil
}

func addGuests(ctx context.Context, db *store.Store, count int, balance money.Amount) (guests []wire.Guest, err error) {
	err = db.WriteBeside(ctx, func(tx *store.Tx) error {
		guests, err = players.CreateGuests(tx, count)
		if err != nil || balance <= 0 {
			return err
		}
		ids := make([]ledger.PlayerID, count)
		for i, guest := range guests {
			ids[i] = ledger.PlayerID(guest.ID)
		}
		return Grant(tx, balance, ids...)
	})
	return guests, err
}

// Grant gives new guests their starting balance, as their first payment.
func Grant(tx *store.Tx, amount money.Amount, guests ...ledger.PlayerID) error {
	grants := make([]*store.Payment, len(guests))
	for i, guest := range guests {
		grants[i] = &store.Payment{Player: guest, Number: 1, Operator: store.DefaultOperator, Reason: ledger.Grant, Amount: amount}
	}
	return book(tx, grants...)
}

// Guests turns visitors into play-money players, as far as the settings allow.
type Guests struct {
	store     *store.Store
	config    *config.Config
	balance   money.Amount
	byAddress *throttle.Throttle

	// waiting has the sign-ups for the next transaction. Whoever has the turn stores all of them.
	waiting chan chan<- signUp
	turn    chan struct{}
}

// signUp is what has become of one visitor's request.
type signUp struct {
	guest wire.Guest
	err   error
}

// NewGuests returns a [Guests] that applies the settings about guests. A guest has the base currency, whose denomination is given.
func NewGuests(db *store.Store, cfg *config.Config, base ledger.Denomination) *Guests {
	perMinute := cfg.Guests.PerMinute
	balance := base.Floor(cfg.Guests.Balance.Amount)
	return &Guests{
		store: db, config: cfg, balance: balance, byAddress: throttle.New(float64(perMinute)/60, perMinute),
		waiting: make(chan chan<- signUp, mostGuestsAtOnce), turn: make(chan struct{}, 1),
	}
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
	done := make(chan signUp, 1)
	select {
	case g.waiting <- done:
	case <-ctx.Done():
		return wire.Guest{}, ctx.Err()
	}
	for {
		select {
		case result := <-done:
			return result.guest, result.err
		case g.turn <- struct{}{}:
			g.addWaiting(context.WithoutCancel(ctx))
		}
	}
}

// addWaiting stores the sign-ups that have gathered during the last transaction in a single one, and then gives up the turn.
func (g *Guests) addWaiting(ctx context.Context) {
	defer func() { <-g.turn }()
	count := len(g.waiting)
	if count == 0 {
		return
	}
	guests, err := addGuests(ctx, g.store, count, g.balance)
	for i := range count {
		result := signUp{err: err}
		if err == nil {
			result.guest = guests[i]
		}
		done := <-g.waiting
		done <- result
	}
}
