// Package server is Sabot's HTTP and WebSocket API, and the pages that use it.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/cashier"
	"github.com/sabot-games/sabot/internal/chat"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/office"
	"github.com/sabot-games/sabot/internal/pages"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/table"
	"github.com/sabot-games/sabot/internal/video"
)

// Server is a running lobby and the handler that serves it.
type Server struct {
	http.Handler

	config  *config.Config
	store   *store.Store
	log     *slog.Logger
	hub     *feed.Hub
	lobby   table.Lobby
	chat    *chat.Chat
	cashier cashier.Cashier
	limits  *limits
	metrics *metrics
	// relay is nil without video.
	relay *video.Relay
	api   huma.API
	// cookieName differs by database, because browsers share cookies between the ports of one host.
	cookieName string

	// stop ends the work in background.
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open starts the tables of cfg on db. Unless the settings say otherwise, video takes the address of HTTP, over UDP.
func Open(ctx context.Context, cfg *config.Config, db *store.Store, log *slog.Logger, httpAddress string) (*Server, error) {
	site, err := pages.Handler()
	if err != nil {
		return nil, err
	}
	hub := feed.NewHub()
	s := &Server{
		config: cfg, store: db, log: log, hub: hub, limits: newLimits(cfg),
		chat: chat.New(db, hub), cashier: cashier.Cashier{Store: db, Hub: hub, Config: cfg},
	}
	options := table.Options{Store: db, Hub: hub, Log: log, Reminder: cfg.Protection.Reminder.Duration, LargestBatch: cfg.Limits.CommandsPerCommit}
	err = db.Write(ctx, func(tx *store.Tx) error {
		installation, err := tx.Install(cfg.Money, cfg.Currency)
		s.cookieName, options.Restores = "sabot_"+installation.ID, installation.Restores
		return err
	})
	if err != nil {
		return nil, err
	}
	if s.lobby, err = table.OpenLobby(ctx, cfg.Tables, options); err != nil {
		return nil, err
	}
	if err := db.Write(ctx, s.logSettings); err != nil {
		s.lobby.Close()
		return nil, err
	}
	s.metrics = newMetrics(s.lobby)
	s.openRelay(httpAddress)
	s.Handler = s.routes(site)
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	if s.stop = stop; cfg.HasJackpot() {
		s.background.Go(func() { s.runMeters(running) })
	}
	return s, nil
}

// logSettings logs the start, and each setting that differs from the last start's.
func (s *Server) logSettings(tx *store.Tx) error {
	before, err := tx.SwapSettings(s.config.Written)
	err = errors.Join(err, tx.Log(store.Deed{Actor: "the server", Action: "start"}))
	for _, change := range s.config.Changes(before) {
		err = errors.Join(err, tx.Log(store.Deed{Actor: "the settings file", Action: "change-setting", Subject: change[0], Detail: change[1]}))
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
	for _, spec := range s.config.Tables {
		s.hub.DropAll(spec.ID)
	}
}

func (s *Server) routes(site http.Handler) http.Handler {
	api := http.NewServeMux()
	s.api = newAPI(api)
	s.addPlayerRoutes()
	s.addHistoryRoutes()
	s.addProofRoutes()
	s.addTableRoutes()
	s.addStaffRoutes()
	s.addVideoRoutes()
	s.addOperatorRoutes()
	describeGames(s.api.OpenAPI())
	describeStream(s.api.OpenAPI())
	api.HandleFunc("GET "+apiPrefix+streamPath, s.stream)

	mux := http.NewServeMux()
	mux.Handle("/api/", s.refuseCrossSite(s.identify(withProblems(api))))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	back := &office.Office{
		Store: s.store, Config: s.config, Lobby: s.lobby, Chat: s.chat, Cashier: s.cashier, Log: s.log,
		Visitor: func(r *http.Request) (game.Sender, string) {
			return callerOf(r.Context()).Sender, callerOf(r.Context()).origin
		},
	}
	mux.Handle(office.Path+"/", s.identify(back.Handler()))
	mux.Handle("/", site)
	return withSecurityHeaders(mux, s.config)
}
