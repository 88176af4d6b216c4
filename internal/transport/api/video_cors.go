package api

import (
	"net/http"
	"regexp"
	"strings"
)

var videoPath = regexp.MustCompile(`^` + apiPrefix + `(/tables/[^/]+/cameras/[^/]+/wh[ie]p|` + sessionsPath + `[^/]+)$`)

// openVideoToOtherSites adds the CORS headers that RFC 9725 asks for, so that a WHIP or WHEP client on another site can
// be used. It reports whether it added them. Only a preflight request or a request with a bearer token qualifies. With such a
// token, cookies are ignored, so the other site cannot act in the name of its visitor.
func openVideoToOtherSites(w http.ResponseWriter, r *http.Request) bool {
	scheme, _, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	isPreflight := r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != ""
	if !videoPath.MatchString(r.URL.Path) || !isPreflight && !strings.EqualFold(scheme, "Bearer") {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Access-Control-Allow-Methods", "DELETE, GET, OPTIONS, PATCH, POST")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, If-Match")
	w.Header().Set("Access-Control-Expose-Headers", "Accept-Patch, Accept-Post, Link, Location, Retry-After")
	return true
}
