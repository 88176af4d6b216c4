package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// playerRoutes let callers see and change their own account.
type playerRoutes struct {
	store      *store.Store
	cashier    cashier.Cashier
	protection playerprotection.Service
	profiles   profiles
}

func (g playerRoutes) addTo(rt *router) {
	handle(rt, route{"GET /me", "get-me", forSignedIn, "The caller's name and balance"}, g.me)
	handle(rt, route{"PUT /me/nickname", "set-nickname", forPlayers, "Change the nickname"}, g.rename)
	handle(rt, route{"POST /me/transactions", "add-transaction", forPlayers, "Deposit or withdraw play money"}, g.pay)
	handle(rt, route{"POST /me/protection", "protect", forPlayers, "Set limits or the reminder, or take a break"}, g.protect)
	handle(rt, route{"POST /me/protection/acknowledgement", "acknowledge", forPlayers, "Acknowledge the reminder"}, g.acknowledge)
}

func (g playerRoutes) me(ctx context.Context, c caller, _ *struct{}) (wire.Me, error) {
	return g.profiles.fresh(ctx, c)
}

type newNickname struct {
	Nickname string `json:"nickname" doc:"1 to 20 characters, in any script."`
}

func (g playerRoutes) rename(ctx context.Context, c caller, in *struct{ Body newNickname }) (wire.Me, error) {
	if err := players.Rename(ctx, g.store, c.player(), in.Body.Nickname); err != nil {
		return wire.Me{}, err
	}
	return g.profiles.of(ctx, c.Sender)
}

// NewTransaction is a request for a deposit or a withdrawal.
type NewTransaction struct {
	ID     string `json:"id" doc:"The idempotency key, of up to 64 characters. A repeat with the same id moves no money."`
	Type   string `json:"type" enum:"deposit,withdrawal"`
	Amount string `json:"amount" example:"100.00"`
}

// paymentFor decodes the request as a payment to or from a player.
func (t NewTransaction) paymentFor(player ledger.PlayerID) (store.Payment, error) {
	amount, err := money.Parse(t.Amount)
	if err != nil {
		return store.Payment{}, refusal.Invalid("bad_amount", "%s.", err)
	}
	return store.Payment{Player: player, ID: t.ID, Reason: ledger.Reason(t.Type), Amount: amount}, nil
}

func (g playerRoutes) pay(ctx context.Context, c caller, in *struct{ Body NewTransaction }) (wire.Transaction, error) {
	payment, err := in.Body.paymentFor(c.player())
	if err != nil {
		return wire.Transaction{}, err
	}
	made, err := g.cashier.Pay(ctx, payment)
	return history.Transaction(made), err
}

func (g playerRoutes) protect(ctx context.Context, c caller, in *struct{ Body protection.LimitRequest }) (*protection.Protection, error) {
	return g.protection.Protect(ctx, playerprotection.ThePlayer, c.player(), in.Body)
}

func (g playerRoutes) acknowledge(ctx context.Context, c caller, _ *struct{}) (*protection.Protection, error) {
	return g.protection.Acknowledge(ctx, c.player())
}
