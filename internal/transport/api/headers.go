package api

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/registry"
)

// The pages have no inline script or style and never parse markup from a string, so the policy can forbid all three.
// They connect to this server alone, and to the outside video that the settings name. Only the players' can be framed.
func withSecurityHeaders(next http.Handler, cfg *config.Config, tables *registry.Registry) http.Handler {
	const (
		beforeOrigins = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src "
		afterOrigins  = "; base-uri 'none'; form-action 'self'; require-trusted-types-for 'script'; frame-ancestors "
	)
	framers := cmp.Or(strings.Join(cfg.Operator.FrameOrigins, " "), "'none'")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origins := strings.Join(append([]string{"'self'"}, tables.OutsideOrigins()...), " ")
		ancestors := "'none'"
		if r.URL.Path == "/" || strings.HasPrefix(r.URL.Path, "/tables/") {
			ancestors = framers
		}
		w.Header().Set("Content-Security-Policy", beforeOrigins+origins+afterOrigins+ancestors)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// refuseCrossSite turns away whatever a browser sends to the API on behalf of another site, sockets included.
func (s *Server) refuseCrossSite(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The library lets every GET pass, and a WebSocket starts as one.
		judged := *r
		judged.Method = http.MethodPost
		if !openVideoToOtherSites(w, r) && protection.Check(&judged) != nil {
			writeProblem(w, s.problemOf(refusal.Forbidden("cross_site", "Other sites cannot use this API from a browser.")))
			return
		}
		next.ServeHTTP(w, r)
	})
}
