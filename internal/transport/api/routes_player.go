package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

func (s *Server) addPlayerRoutes() {
	handleWithCookie(s, route{"GET /site", "get-site", forAnyone, "The server's currency and notices, and who the caller is"}, s.site)
	handleWithCookie(s, route{"POST /guests", "add-guest", forAnyone, "Become a new play-money player"}, s.addGuest)
	handle(s, route{"GET /me", "get-me", forSignedIn, "The caller's name and balance"}, s.me)
	handle(s, route{"PUT /me/nickname", "set-nickname", forPlayers, "Change the nickname"}, s.rename)
	handle(s, route{"POST /me/transactions", "add-transaction", forPlayers, "Deposit or withdraw play money"}, s.pay)
	handle(s, route{"POST /me/protection", "protect", forPlayers, "Set loss limits or the reminder, or take a break"}, s.protect)
	handle(s, route{"POST /me/protection/acknowledgement", "acknowledge", forPlayers, "Acknowledge the reminder"}, s.acknowledge)
}

// describe returns a sender's name, and a player's balance and protection.
func (s *Server) describe(ctx context.Context, sender game.Sender) (wire.Me, error) {
	me, err := players.Describe(ctx, s.store, sender)
	me.Era = s.era
	if player, isPlayer := sender.Player(); isPlayer && err == nil {
		me.Protection, err = s.protection.Show(ctx, player)
	}
	return me, err
}

func (s *Server) site(ctx context.Context, c caller, _ *struct{}) (answer[wire.Site], error) {
	cfg := s.config
	out := answer[wire.Site]{Body: wire.Site{
		Money: cfg.Money, Currency: cfg.Currency, Guests: cfg.HasGuests(),
		Cashier: cfg.HasCashier(), MaxDeposit: cfg.Cashier.MaxDeposit.Amount,
		MinimumAge: cfg.Notice.MinimumAge, HelpURL: cfg.Notice.HelpURL,
	}}
	if known := forSignedIn.admit(c) == nil; !known {
		return out, nil
	}
	me, err := s.describe(ctx, c.Sender)
	out.Body.You, out.Body.ICEServers = &me, cfg.Video.ICEServers
	if c.byPlayersCookie {
		out.SetCookie = []string{c.cookieWith(s.cookieName, c.token, cookieLife)}
	}
	return out, err
}

func (s *Server) addGuest(ctx context.Context, c caller, _ *struct{}) (out answer[wire.Guest], err error) {
	if !s.config.HasGuests() {
		return out, refusal.Forbidden("no_guests", "This server has no guests.")
	}
	if err := s.limits.admitGuest(c); err != nil {
		return out, err
	}
	if out.Body, err = cashier.AddGuest(ctx, s.store, s.config.Guests.Balance.Amount); err != nil {
		return out, err
	}
	out.Body.Me, err = s.describe(ctx, game.PlayerSender(ledger.PlayerID(out.Body.ID)))
	out.SetCookie = []string{c.cookieWith(s.cookieName, out.Body.Token, cookieLife)}
	return out, err
}

func (s *Server) me(ctx context.Context, c caller, _ *struct{}) (wire.Me, error) {
	return s.describe(ctx, c.Sender)
}

type newNickname struct {
	Nickname string `json:"nickname" doc:"1 to 20 characters, in any script."`
}

func (s *Server) rename(ctx context.Context, c caller, in *struct{ Body newNickname }) (wire.Me, error) {
	if err := players.Rename(ctx, s.store, c.player(), in.Body.Nickname); err != nil {
		return wire.Me{}, err
	}
	return s.describe(ctx, c.Sender)
}

// NewTransaction is a deposit or a withdrawal that is asked for.
type NewTransaction struct {
	ID     string `json:"id" doc:"Up to 64 characters. A transaction that is sent again with its id counts once."`
	Type   string `json:"type" enum:"deposit,withdrawal"`
	Amount string `json:"amount" example:"100.00"`
}

func (s *Server) pay(ctx context.Context, c caller, in *struct{ Body NewTransaction }) (wire.Transaction, error) {
	return s.makePayment(ctx, store.Payment{Player: c.player()}, in.Body)
}

func (s *Server) makePayment(ctx context.Context, payment store.Payment, asked NewTransaction) (_ wire.Transaction, err error) {
	if payment.Amount, err = money.Parse(asked.Amount); err != nil {
		return wire.Transaction{}, refusal.Invalid("bad_amount", "%s.", err)
	}
	payment.ID, payment.Reason = asked.ID, ledger.Reason(asked.Type)
	made, err := s.cashier.Pay(ctx, payment)
	return history.Transaction(made), err
}

func (s *Server) protect(ctx context.Context, c caller, in *struct{ Body protection.LimitRequest }) (*protection.Protection, error) {
	return s.protection.Protect(ctx, "the player", c.player(), in.Body)
}

func (s *Server) acknowledge(ctx context.Context, c caller, _ *struct{}) (*protection.Protection, error) {
	return s.protection.Acknowledge(ctx, c.player())
}
