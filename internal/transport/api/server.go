// Package api is Sabot's HTTP and WebSocket API, and the pages that use it.
package api

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/video"
	"github.com/sabot-games/sabot/internal/transport/pages"
)

// Server is a running lobby and the handler that serves it.
type Server struct {
	http.Handler

	config *config.Config
	store  *store.Store
	log    *slog.Logger
	hub    *feed.Hub
	lobby  *registry.Registry
	// node is nil on a lone server.
	node       *cluster.Node
	chat       *chat.Chat
	cashier    cashier.Cashier
	protection playerprotection.Service
	limits     *limits
	metrics    *metrics
	streams    signedInStreams
	// relay is nil without video.
	relay *video.Relay
	api   huma.API
	// cookieName differs by database, because browsers share cookies between the ports of one host.
	cookieName string
	// era is [store.Installation.Era].
	era string
	// unwritable is what the last health check found.
	unwritable atomic.Bool

	// running lasts until stop, which ends the work in background and that for streams.
	running    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Options are what the command line says of a server.
type Options struct {
	Log *slog.Logger
	// HTTPAddress is also that of video, over UDP, unless the settings name another.
	HTTPAddress string
	// NATS, if it has a URL, makes the server one node of several. Own is then the tables that it may own, or empty for all.
	NATS cluster.Broker
	Own  []string
	// Replaced is called when another server has taken a table from a lone one, which must then stop.
	Replaced func(error)
}

// Open starts the tables of cfg on db.
func Open(ctx context.Context, cfg *config.Config, db *store.Store, options Options) (*Server, error) {
	// The pages are bundled while the tables recover.
	bundle := sync.OnceValues(pages.Handler)
	go bundle() //nolint:errcheck // The call below gets the same error.
	hub := feed.NewHub()
	s := &Server{
		config: cfg, store: db, log: options.Log, hub: hub, lobby: &registry.Registry{}, limits: newLimits(cfg),
		chat: chat.New(db, hub), cashier: cashier.Cashier{Store: db, Hub: hub, Config: cfg},
		protection: playerprotection.Service{Store: db, Hub: hub, Config: cfg},
	}
	s.running, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	opened := s.openTables(ctx, options)
	site, err := bundle()
	if err := cmp.Or(opened, err); err != nil {
		s.Close()
		return nil, err
	}
	s.metrics = newMetrics(s.lobby)
	s.Handler = s.routes(site)
	s.background.Go(func() { s.watchTokens(s.running) })
	s.background.Go(func() { s.watchForRevokedDealers(s.running) })
	if s.lobby.HasJackpot() {
		s.background.Go(func() { s.runMeters(s.running) })
	}
	return s, nil
}

func (s *Server) openTables(ctx context.Context, options Options) (err error) {
	var installation store.Installation
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if installation, err = tx.Install(s.config.Money, s.config.Currency); err != nil {
			return err
		}
		return registry.CheckSuccession(tx, s.config.Tables)
	})
	if err != nil {
		return err
	}
	s.cookieName, s.era = "sabot_"+installation.ID, installation.Era
	surroundings := table.Options{
		Hub: s.hub, Log: s.log, Reminder: s.config.Protection.Reminder.Duration, Restores: installation.Restores,
		LargestBatch: s.config.Limits.CommandsPerCommit,
	}
	if options.NATS.URL == "" {
		surroundings.Replaced = options.Replaced
		seize := func(id string) (table.Lease, error) { return s.store.Seize(ctx, id) }
		err = s.lobby.Open(s.config.Tables, seize, surroundings)
	} else {
		err = s.join(options, installation, surroundings)
	}
	if err != nil {
		return err
	}
	s.openRelay(options.HTTPAddress)
	if s.node != nil {
		if err := s.node.Start(ctx); err != nil {
			return err
		}
	}
	return s.store.Write(ctx, s.logSettings)
}

func (s *Server) join(options Options, installation store.Installation, surroundings table.Options) (err error) {
	s.node, err = cluster.Connect(cluster.Options{
		Broker: options.NATS, Own: options.Own, Store: s.store, Installation: installation, Registry: s.lobby, Options: surroundings,
		RetellBalances: s.cashier.Retell,
		CamerasChanged: func(table string) { s.showVideo(table, func(shown *wire.Video) { s.announceVideo(table, shown) }) },
	}, s.config.Tables)
	return err
}

// logSettings logs the start, and each setting that differs from the last start's.
func (s *Server) logSettings(tx *store.Tx) error {
	before, err := tx.SwapSettings(s.config.Written)
	err = errors.Join(err, tx.Log(store.AuditEntry{Actor: "the server", Action: "start"}))
	for _, change := range s.config.Changes(before) {
		entry := store.AuditEntry{Actor: "the settings file", Action: "change-setting", Subject: change[0], Detail: change[1]}
		err = errors.Join(err, tx.Log(entry))
	}
	return err
}

// Close stops the tables and ends their streams.
func (s *Server) Close() {
	s.stop()
	s.background.Wait()
	if s.relay != nil {
		s.relay.Close()
	}
	s.lobby.Close()
	if s.node != nil {
		s.node.Close()
	}
	for _, t := range s.lobby.All() {
		s.hub.DropAll(t.Spec().ID)
	}
}
