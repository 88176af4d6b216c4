package server

import (
	"context"

	"github.com/sabot-games/sabot/internal/history"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
	"github.com/sabot-games/sabot/money"
)

func (s *Server) addPlayerRoutes() {
	handleWithCookie(s, route{"GET /site", "get-site", anyone, "The server's currency and notices, and who the caller is"}, s.site)
	handleWithCookie(s, route{"POST /guests", "add-guest", anyone, "Become a new play-money player"}, s.addGuest)
	handle(s, route{"GET /me", "get-me", signedIn, "The caller's name and balance"}, s.me)
	handle(s, route{"PUT /me/nickname", "set-nickname", players, "Change the nickname"}, s.rename)
	handle(s, route{"POST /me/transactions", "add-transaction", players, "Deposit or withdraw play money"}, s.pay)
}

func (s *Server) site(ctx context.Context, c caller, _ *struct{}) (answer[wire.Site], error) {
	cfg := s.config
	out := answer[wire.Site]{Body: wire.Site{
		Money: cfg.Money, Currency: cfg.Currency, Guests: cfg.HasGuests(),
		Cashier: cfg.HasCashier(), MaxDeposit: cfg.Cashier.MaxDeposit.Amount,
		MinimumAge: cfg.Notice.MinimumAge, HelpURL: cfg.Notice.HelpURL,
	}}
	if !c.signedIn() {
		return out, nil
	}
	me, err := people.Describe(ctx, s.store, c.Sender)
	out.Body.You, out.Body.ICEServers = &me, cfg.Video.ICEServers
	if c.byPlayersCookie {
		out.SetCookie = []string{c.cookieWith(s.cookieName, c.token, cookieLife)}
	}
	return out, err
}

func (s *Server) addGuest(ctx context.Context, c caller, _ *struct{}) (out answer[wire.Guest], err error) {
	if !s.config.HasGuests() {
		return out, refusal.Forbidden("no_guests", "This server plays for real money and has no guests.")
	}
	if err := s.limits.admitGuest(c); err != nil {
		return out, err
	}
	out.Body, err = people.AddGuest(ctx, s.store, s.config.Guests.Balance.Amount)
	out.SetCookie = []string{c.cookieWith(s.cookieName, out.Body.Token, cookieLife)}
	return out, err
}

func (s *Server) me(ctx context.Context, c caller, _ *struct{}) (wire.Me, error) {
	return people.Describe(ctx, s.store, c.Sender)
}

type newNickname struct {
	Nickname string `json:"nickname" doc:"1 to 20 characters, in any script."`
}

func (s *Server) rename(ctx context.Context, c caller, in *struct{ Body newNickname }) (wire.Me, error) {
	return people.Rename(ctx, s.store, c.player(), in.Body.Nickname)
}

type newTransaction struct {
	ID     string `json:"id" doc:"Up to 64 characters. A transaction that is sent again with its id counts once."`
	Type   string `json:"type" enum:"deposit,withdrawal"`
	Amount string `json:"amount" example:"100.00"`
}

func (s *Server) pay(ctx context.Context, c caller, in *struct{ Body newTransaction }) (wire.Transaction, error) {
	amount, err := money.Parse(in.Body.Amount)
	if err != nil {
		return wire.Transaction{}, refusal.Invalid("bad_amount", "%s.", err)
	}
	made, err := s.cashier.Pay(ctx, store.Payment{Player: c.player(), ID: in.Body.ID, Reason: ledger.Reason(in.Body.Type), Amount: amount})
	return history.Transaction(made), err
}
