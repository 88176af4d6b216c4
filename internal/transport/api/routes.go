package api

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/transport/office"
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
	allowAddedFields(s.api.OpenAPI())
	api.HandleFunc("GET "+apiPrefix+streamPath, s.stream)

	mux := http.NewServeMux()
	mux.Handle("/api/", s.refuseCrossSite(s.identify(withProblems(api))))
	// In a mux of its own, a wrong method gets 405 and does not fall through to the pages.
	health := http.NewServeMux()
	health.HandleFunc("GET /healthz", s.health)
	mux.Handle("/healthz", health)
	back := &office.Office{
		Store: s.store, Config: s.config, Lobby: s.lobby, Chat: s.chat, Protection: s.protection, Log: s.log,
		Visitor: func(r *http.Request) (game.Sender, string) {
			return callerOf(r.Context()).Sender, callerOf(r.Context()).origin
		},
	}
	mux.Handle(office.Path+"/", s.identify(withChallenge(back.Handler())))
	mux.Handle("/", site)
	return withSecurityHeaders(s.behindProxy(mux), s.config, s.lobby)
}
