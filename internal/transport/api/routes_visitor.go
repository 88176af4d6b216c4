package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// visitorRoutes are what a page calls first: it reads the site's settings, and gets a token as a guest or from a launch link.
type visitorRoutes struct {
	config    *config.Config
	store     *store.Store
	guests    *cashier.Guests
	directory *operators.Directory
	profiles  profiles
	cookies   cookies
	version   string
}

func (g visitorRoutes) addTo(rt *router) {
	handleWithCookie(rt, route{"GET /site", "get-site", forAnyone, "The server's currency and notices, and who the caller is"}, g.site)
	handleWithCookie(rt, route{"POST /guests", "add-guest", forAnyone, "Become a new play-money player"}, g.addGuest)
	handle(rt, route{"POST /passes", "add-pass", forAnyone, "Exchange a launch link's code for a session token"}, g.exchangeLaunch)
}

func (g visitorRoutes) site(ctx context.Context, c caller, _ *struct{}) (answer[wire.Site], error) {
	cfg := g.config
	denomination := g.directory.Roster().Denomination(c.Currency)
	out := answer[wire.Site]{Body: wire.Site{
		Money: cfg.Money, Currency: c.Currency.CodeOr(cfg.Currency), Decimals: denomination.Decimals(), Guests: cfg.HasGuests(),
		Cashier: cfg.HasCashier(), MaxDeposit: denomination.Scale(cfg.Cashier.MaxDeposit.Amount),
		MinimumAge: cfg.Notice.MinimumAge, HelpURL: cfg.Notice.HelpURL, Version: g.version,
	}}
	if operator := c.lens.Operator(); operator != nil {
		out.Body.MinimumAge = operator.MinimumAge
		out.Body.HelpURL = operator.HelpURL
		out.Body.Brand = brandOf(operator)
	}
	if cfg.TimeZone.Location() != time.UTC {
		out.Body.TimeZone = cfg.TimeZone.String()
	}
	if c.Role.IsStaff() {
		out.Body.LockSeconds = int(cfg.Staff.LockAfter.Seconds())
	}
	if !forSignedIn.allows(c) {
		return out, nil
	}
	me, err := g.profiles.fresh(ctx, c)
	out.Body.You = &me
	out.Body.Cashier = out.Body.Cashier && !me.Wallet
	out.Body.ICEServers = cfg.Video.ICEServers
	out.Body.StudioDelay = cfg.Video.StudioDelay.Seconds()
	out.Body.Clips = cfg.Recording.Folder != "" && cfg.Recording.PlayersSeeClips
	if c.byPlayersCookie {
		out.SetCookie = g.cookies.rememberPlayer(c, c.token)
	}
	return out, err
}

func (g visitorRoutes) addGuest(ctx context.Context, c caller, _ *struct{}) (answer[wire.Guest], error) {
	guest, err := g.guests.Admit(ctx, c.address)
	if err != nil {
		return answer[wire.Guest]{}, err
	}
	guest.Me, err = g.profiles.of(ctx, game.PlayerSender(ledger.PlayerID(guest.ID)))
	return answer[wire.Guest]{Body: guest, SetCookie: g.cookies.rememberPlayer(c, guest.Token)}, err
}

type newPass struct {
	Launch string `json:"launch" doc:"The code that follows #launch= in the launch link."`
}

func (g visitorRoutes) exchangeLaunch(ctx context.Context, _ caller, in *struct{ Body newPass }) (wire.Pass, error) {
	return operators.ExchangeLaunch(ctx, g.store, in.Body.Launch)
}
