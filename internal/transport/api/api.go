// Package api is Sabot's HTTP and WebSocket API. It identifies the caller, decodes the request, calls a feature, and encodes
// the answer. The rules themselves are in the features' packages.
//
// Each routes_*.go file has a group of routes, as a small type that holds only the features that those routes use. [New]
// builds the groups and puts the middleware around them.
package api

import (
	"context"
	"log/slog"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/dealers"
	"github.com/sabot-games/sabot/internal/engine/jackpots"
	"github.com/sabot-games/sabot/internal/engine/lens"
	"github.com/sabot-games/sabot/internal/engine/lobby"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/cameras"
	"github.com/sabot-games/sabot/internal/transport/metrics"
	"github.com/sabot-games/sabot/internal/transport/office"
)

// Features is everything that the API serves or calls.
type Features struct {
	Config       *config.Config
	Installation store.Installation
	Store        *store.Store
	Log          *slog.Logger
	Hub          *feed.Hub

	Tables     *registry.Registry
	Catalogue  *catalogue.Catalogue
	Directory  *operators.Directory
	Statements *statements.Keeper
	// RefreshLobby brings the listings of the tables that other nodes run up to date.
	RefreshLobby func(context.Context)
	Lobby        *lobby.Feed
	Meters       *jackpots.Meters
	Cameras      *cameras.Cameras
	Cashier      cashier.Cashier
	Wallets      *wallet.Wallets
	Protection   playerprotection.Service
	Chat         *chat.Chat
	Guests       *cashier.Guests
	Gate         *staff.Gate
	Dealers      dealers.Dealers
	Approvals    approvals.Approvals
	Refusals     *refusals.Recorder
	Metrics      *metrics.Metrics
	Sessions     *sessions.Tracker
	Eraser       privacy.Eraser
	SelfCheck    *watchdog.SelfCheck
	Version      string
	// Health returns why the server cannot take bets, or nil. The error's text is shown to anyone who asks.
	Health func(context.Context) error

	// Office serves the paths under [office.Path] and [operators.RoundLinkPath]. It learns who is asking from [Visitor].
	Office http.Handler
	// Pages serves every path that is not the API's or the office's.
	Pages http.Handler
}

func (f Features) commandGate() commandGate {
	return commandGate{metrics: f.Metrics, refusals: f.Refusals, approvals: f.Approvals, wallets: f.Wallets}
}

// API is the handler of every request that a server gets on its main address.
type API struct {
	http.Handler

	streams *streams
}

// New builds the API. A stream outlives the request that opened it, so its work uses the context running instead.
func New(running context.Context, f Features) *API {
	problems := problems{log: f.Log}
	limits := newLimits(f.Config.Limits)
	cookies := cookiesOf(f.Installation)
	proxies := proxies{network: f.Config.Network, log: f.Log}
	lenses := &lens.Maker{Directory: f.Directory, Tables: f.Tables, Log: f.Log}
	identifier := identifier{
		store: f.Store, lenses: lenses, proxies: proxies, cookies: cookies, limits: limits, problems: problems, sessions: f.Sessions,
	}
	profiles := profiles{store: f.Store, protection: f.Protection, directory: f.Directory, wallets: f.Wallets, era: f.Installation.Era}
	streams := &streams{
		running: running, store: f.Store, tables: f.Tables, limits: limits, metrics: f.Metrics, problems: problems, log: f.Log,
		commands: f.commandGate(), lenses: lenses, sessions: f.Sessions,
		subscriptions: subscriptions{store: f.Store, hub: f.Hub, lobby: f.Lobby, meters: f.Meters, cameras: f.Cameras, profiles: profiles},
	}

	router := newRouter(problems, scopes{directory: f.Directory, era: f.Installation.Era})
	for _, group := range routeGroups(f, profiles, cookies) {
		group.addTo(router)
	}
	streams.addTo(router)
	walletLaunchRoutes{
		directory: f.Directory, tables: f.Tables, lenses: lenses, wallets: f.Wallets, guests: f.Guests, problems: problems,
	}.addTo(router)
	describeGames(router.description())
	allowAddedFields(router.description())

	mux := http.NewServeMux()
	mux.Handle("/api/", refuseCrossSite(identifier.identify(withProblems(router.mux))))
	mux.Handle("/healthz", healthHandler(f.Health))
	mux.Handle(office.Path+"/", identifier.identify(withChallenge(f.Office)))
	mux.Handle(operators.RoundLinkPath, identifier.identify(f.Office))
	mux.Handle("GET "+logoPath+"{hash}", logoHandler(f.Directory))
	mux.Handle("/", f.Pages)
	return &API{Handler: withSecurityHeaders(proxies.restoreHost(mux), f.Directory, f.Tables, f.Config.Video), streams: streams}
}

// routeGroup is a set of routes that use the same features.
type routeGroup interface{ addTo(*router) }

func routeGroups(f Features, profiles profiles, cookies cookies) []routeGroup {
	rounds := historyRoutes{store: f.Store, tables: f.Tables}
	return []routeGroup{
		visitorRoutes{
			config: f.Config, store: f.Store, guests: f.Guests, directory: f.Directory, profiles: profiles, cookies: cookies, version: f.Version,
		},
		playerRoutes{store: f.Store, cashier: f.Cashier, protection: f.Protection, profiles: profiles},
		rounds,
		tableRoutes{tables: f.Tables, refreshLobby: f.RefreshLobby, meters: f.Meters, cameras: f.Cameras, commands: f.commandGate()},
		adminRoutes{catalogue: f.Catalogue, selfCheck: f.SelfCheck},
		privacyRoutes{store: f.Store, eraser: f.Eraser, turn: semaphore.NewWeighted(1)},
		approvalRoutes{approvals: f.Approvals},
		chatRoutes{chat: f.Chat},
		previewRoutes{store: f.Store, tables: f.Tables, directory: f.Directory},
		staffRoutes{gate: f.Gate, dealers: f.Dealers, profiles: profiles, cookies: cookies},
		videoRoutes{cameras: f.Cameras, iceServers: f.Config.Video.ICEServers},
		videoSessionRoutes{cameras: f.Cameras},
		grantRoutes{cameras: f.Cameras},
		clipRoutes{history: rounds, cameras: f.Cameras, playersSeeClips: f.Config.Recording.PlayersSeeClips, turn: semaphore.NewWeighted(1)},
		adminOperatorRoutes{directory: f.Directory, tables: f.Tables, statements: f.Statements},
		signingKeyRoutes{keys: f.Wallets.Keys},
		operatorPlayerRoutes{hub: f.Hub, protection: f.Protection, profiles: profiles},
		operatorMoneyRoutes{store: f.Store, cashier: f.Cashier, statements: f.Statements},
	}
}
