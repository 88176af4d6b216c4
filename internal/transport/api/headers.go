package api

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// withSecurityHeaders sets the Content Security Policy, and other headers that every response has.
//
// The pages have no inline script or style, and never parse markup from a string, so the policy forbids all three. They may
// connect only to this server and to the outside video servers that the settings name. Only the players' pages can be put
// in a frame, and only by the origins of the operator that their address names.
func withSecurityHeaders(next http.Handler, directory *operators.Directory, tables *registry.Registry, video config.Video) http.Handler {
	const (
		beforeOrigins = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; " +
			"manifest-src 'self'; connect-src "
		afterOrigins = "; base-uri 'none'; form-action 'self'; require-trusted-types-for 'script'; frame-ancestors "
	)
	always := []string{"'self'"}
	if origin, isSet := webaddress.OriginOf(video.MediaMTX); isSet {
		always = append(always, origin)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origins := strings.Join(slices.Concat(always, tables.OutsideOrigins()), " ")
		ancestors := "'none'"
		if r.URL.Path == "/" || r.URL.Path == "/multi" || strings.HasPrefix(r.URL.Path, "/tables/") {
			ancestors = cmp.Or(framersOf(r, directory.Roster()), ancestors)
		}
		w.Header().Set("Content-Security-Policy", beforeOrigins+origins+afterOrigins+ancestors)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// framersOf returns the origins of the operator in "?operator=", or else those of the default operator.
func framersOf(r *http.Request, roster *operators.Roster) string {
	operator, err := roster.Operator(cmp.Or(r.URL.Query().Get("operator"), store.DefaultOperator))
	if err != nil {
		return ""
	}
	return strings.Join(operator.FrameOrigins, " ")
}

// refuseCrossSite refuses any request that a browser sends to the API from a page of another site, WebSockets included.
func refuseCrossSite(next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// net/http's check lets every GET pass, and a WebSocket starts as a GET. So each request is checked as if it were a POST.
		asPost := *r
		asPost.Method = http.MethodPost
		if !openVideoToOtherSites(w, r) && crossOrigin.Check(&asPost) != nil {
			writeProblem(w, wire.ProblemOf(refusal.Forbidden("cross_site", "Other sites cannot use this API from a browser.")))
			return
		}
		next.ServeHTTP(w, r)
	})
}
