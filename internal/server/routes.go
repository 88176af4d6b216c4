package server

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/office"
)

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
	mux.HandleFunc("GET /healthz", s.health)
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
