// Package app builds the server from its settings, starts it and stops it. It connects the other packages, and has no rules
// of its own.
package app

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/engine/dealers"
	"github.com/sabot-games/sabot/internal/engine/jackpots"
	"github.com/sabot-games/sabot/internal/engine/lobby"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/cameras"
	"github.com/sabot-games/sabot/internal/studio/recordings"
	"github.com/sabot-games/sabot/internal/transport/api"
	"github.com/sabot-games/sabot/internal/transport/metrics"
	"github.com/sabot-games/sabot/internal/transport/pages"
)

// Options are the parts of a server's set-up that come from the command line, and not from the settings file.
type Options struct {
	Log *slog.Logger
	// NATS makes the server one node of a cluster, if it has a URL.
	NATS cluster.Broker
	// Own lists the tables that this node may own. If it is empty, the node may own any.
	Own []string
	// Folder is the data folder, for the files that are kept outside the database. It is used with PostgreSQL too.
	Folder string
	// ConfigPath is the file that the settings were read from, if any.
	ConfigPath string
	// Version is the program's, as the pages show it.
	Version string
}

// Host is what an [App] needs to know about the process that serves it.
type Host struct {
	// HTTPAddress is the address that HTTP is served on. Video uses the same address over UDP, unless the settings name another.
	HTTPAddress string
	// Replaced is called when another server has taken a table from this lone server, which must then stop.
	Replaced func(error)
}

// App is a running server without a listener: its tables, its periodic jobs and its HTTP handlers.
type App struct {
	config       *config.Config
	store        *store.Store
	log          *slog.Logger
	installation store.Installation

	hub        *feed.Hub
	tables     *registry.Registry
	catalogue  *catalogue.Catalogue
	directory  *operators.Directory
	statements *statements.Keeper
	cashier    cashier.Cashier
	wallets    *wallet.Wallets
	cameras    *cameras.Cameras
	meters     *jackpots.Meters
	dealers    dealers.Dealers
	refusals   *refusals.Recorder
	metrics    *metrics.Metrics
	api        *api.API
	// node is nil on a lone server.
	node *cluster.Node
	compliance

	jobs *jobs
}

// Open starts the tables of cfg on db. The context limits only the start: the app runs until [App.Close].
func Open(ctx context.Context, cfg *config.Config, db *store.Store, options Options, host Host) (*App, error) {
	// The pages are bundled while the tables recover.
	go pages.Handler() //nolint:errcheck // The call in start gets the same error.
	a := assemble(ctx, cfg, db, options.Log)
	if err := a.start(ctx, options, host); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// assemble makes the parts that need nothing from the database. None of them runs yet.
func assemble(ctx context.Context, cfg *config.Config, db *store.Store, log *slog.Logger) *App {
	hub := feed.NewHub()
	tables := &registry.Registry{}
	directory, keeper := newOperators(cfg, db, hub)
	measured := metrics.New(tables)
	return &App{
		wallets:    newWallets(wallet.Options{Store: db, Directory: directory, Hub: hub, Config: cfg, Log: log}, tables, measured),
		directory:  directory,
		statements: keeper,
		config:     cfg,
		store:      db,
		log:        log,
		hub:        hub,
		tables:     tables,
		catalogue:  &catalogue.Catalogue{Store: db, Config: cfg, Tables: tables, Log: log},
		cashier:    cashier.Cashier{Store: db, Hub: hub, Config: cfg, Directory: directory},
		cameras: &cameras.Cameras{
			Store: db, Hub: hub, Tables: studioTables{tables}, WatchPath: api.WatchPath, GrantPath: api.GrantPath, Log: log,
			Archive: recordings.New(cfg.Recording, db, log),
		},
		meters:   jackpots.NewMeters(db, hub, tables),
		dealers:  dealers.Dealers{Store: db, Tables: tables, Log: log},
		refusals: refusals.NewRecorder(db, cfg.Support.KeepRefusals.Duration, log),
		metrics:  measured,
		jobs:     newJobs(ctx),
	}
}

func (a *App) start(ctx context.Context, options Options, host Host) error {
	if err := admitStart(a.config, a.store); err != nil {
		return err
	}
	if err := a.store.Write(ctx, a.install); err != nil {
		return err
	}
	if err := a.prepareCompliance(ctx, options, host); err != nil {
		return err
	}
	if err := a.store.PlanCalendar(ctx, a.config.TimeZone.Location(), store.Now()); err != nil {
		return err
	}
	if err := a.directory.Follow(ctx); err != nil {
		return err
	}
	mediaMTX, err := a.prepareVideo(ctx)
	if err != nil {
		return err
	}
	if err := a.startTables(ctx, options, host); err != nil {
		return err
	}
	site, err := pages.Handler()
	if err != nil {
		return err
	}
	lobbyFeed := lobby.NewFeed(a.hub, a.lookAtLobby)
	a.api = a.newAPI(site, lobbyFeed, options.Version)
	a.startJobs(lobbyFeed)
	a.startStudioJobs(mediaMTX)
	a.startComplianceJobs()
	return nil
}

// startJobs starts the periodic work. A job that fails tries again at its next call.
func (a *App) startJobs(lobbyFeed *lobby.Feed) {
	a.jobs.run(a.wallets.Run)
	a.jobs.every(lobby.AnnounceInterval, lobbyFeed.Announce)
	a.jobs.every(api.TokenCheckInterval, a.api.CheckStreamTokens)
	a.jobs.every(dealers.CheckInterval, a.dealers.FreeTablesOfRevoked)
	a.jobs.every(jackpots.AnnounceInterval, a.meters.Announce)
	a.jobs.every(catalogue.FollowInterval, func(ctx context.Context) { _ = a.catalogue.Follow(ctx) })
	a.jobs.every(operators.FollowInterval, func(ctx context.Context) { _ = a.directory.Follow(ctx) })
	a.jobs.every(statements.UpdateInterval, func(ctx context.Context) { _ = a.statements.Update(ctx) })
	a.jobs.every(catalogue.FinishInterval, a.catalogue.FinishAbandoned)
	a.jobs.every(store.CalendarInterval, func(ctx context.Context) { _ = a.store.FollowCalendar(ctx, a.config.TimeZone.Location()) })
	a.jobs.every(refusals.FlushInterval, a.refusals.Flush)
	a.jobs.every(refusals.ExpireInterval, a.refusals.Expire)
}

// Handler returns the handler of the API, the back office and the pages.
func (a *App) Handler() http.Handler { return a.api }

// Close stops the jobs, the video and the tables, and ends every stream. It leaves the database open.
func (a *App) Close() {
	a.jobs.stop()
	a.catalogue.RunOn(nil)
	a.cameras.Close()
	// A node hands its tables on when they close, so it leaves the cluster after them.
	a.tables.Close()
	if a.node != nil {
		a.node.Close()
	}
	for _, t := range a.tables.All() {
		a.hub.DropAll(t.Spec().ID)
	}
	a.hub.DropAll(feed.NoTable)
	a.refusals.Flush(context.Background())
	if a.sessions != nil {
		_ = a.sessions.Flush(context.Background(), store.Now()) // Nobody could do anything about a failure now.
	}
}
