package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/lens"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// caller is the sender of a request. Its Sender is the zero value if they have not signed in.
type caller struct {
	tokens.Holder
	// lens is how the caller sees the tables.
	lens lens.Lens

	// address is the network that the request came from, as [networkOf] writes it.
	address string
	token   string
	// byPlayersCookie is set if the token came in a player's cookie.
	byPlayersCookie bool
	// secure is set if the caller reached the server over HTTPS.
	secure bool
	// origin is the scheme and host with which a link to this server starts.
	origin string
	// browserMarks shows which members of staff have signed in with this browser before.
	browserMarks []string
}

func (c caller) signedIn() bool { return c.Role != "" }

// player returns the caller's id as a player, or 0.
func (c caller) player() ledger.PlayerID {
	player, _ := c.Player()
	return player
}

// noteIn tells the tracker of a player's request.
func (c caller) noteIn(tracker *sessions.Tracker, isAction bool) {
	if player, isPlayer := c.Player(); isPlayer {
		tracker.Note(time.Now(), player, c.token, c.address, isAction)
	}
}

// throttleKey returns what the caller's requests are counted against: their account or, if they have none, their address.
func (c caller) throttleKey() string {
	if c.signedIn() {
		return c.Key()
	}
	return c.address
}

type callerKey struct{}

// callerOf returns the caller that [identifier.identify] has put into a request's context.
func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

// Visitor returns who has sent a request to [Features.Office], and the origin at which they reach the server.
func Visitor(r *http.Request) (who tokens.Holder, origin string) {
	c := callerOf(r.Context())
	return c.Holder, c.origin
}

// TokenOf returns the token that a request to [Features.Office] came with.
func TokenOf(r *http.Request) string { return callerOf(r.Context()).token }

// identifier finds out who has sent a request.
type identifier struct {
	store    *store.Store
	lenses   *lens.Maker
	proxies  proxies
	cookies  cookies
	limits   *limits
	problems problems
	sessions *sessions.Tracker
}

// identify is middleware that puts the caller into the request's context. It refuses an invalid bearer token, and a caller
// who is over their rate limit.
func (id identifier) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, err := id.callerFrom(r)
		// A request for a new guest has a limit of its own. A request with a bad token always counts, against its address.
		isForNewGuest := r.Method == http.MethodPost && r.URL.Path == apiPrefix+"/guests"
		if err != nil || !isForNewGuest {
			err = cmp.Or(id.limits.admit(c, r.Method != http.MethodGet), err)
		}
		if err == nil {
			c.lens, err = id.lenses.For(r.Context(), c.Holder)
		}
		if err != nil {
			id.problems.write(w, err)
			return
		}
		c.noteIn(id.sessions, r.Method != http.MethodGet)
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, c)))
	})
}

// callerFrom reads the bearer token if there is one, and otherwise the cookies.
func (id identifier) callerFrom(r *http.Request) (caller, error) {
	address, scheme := id.proxies.clientOf(r)
	c := caller{
		address: networkOf(address),
		// Behind a proxy that ends TLS and is not trusted, only the browser's own headers show that the page uses HTTPS.
		secure: scheme == "https" || strings.HasPrefix(pageOf(r), "https:"),
		origin: cmp.Or(id.proxies.network.PublicURL, scheme+"://"+r.Host),
	}
	var err error
	if token, isSent := bearerOf(r); isSent {
		c.token = token
		c.Holder, err = tokens.Identify(r.Context(), id.store, token)
		return c, err
	}
	c.browserMarks = id.cookies.browserMarksIn(r)
	found := r.CookiesNamed(id.cookies.nameFor(r))
	if len(found) == 0 {
		return c, nil
	}
	cookie := found[0]
	c.Holder, err = tokens.Identify(r.Context(), id.store, cookie.Value)
	if tokens.IsUnknown(err) {
		// An outdated cookie is ignored, so that its browser can still become a new guest or sign in.
		return c, nil
	}
	c.token = cookie.Value
	c.byPlayersCookie = cookie.Name == id.cookies.player
	return c, err
}

// bearerOf returns the token in the Authorization header, or in a WebSocket subprotocol "bearer.TOKEN". Sabot's own pages do
// not use the subprotocol, because proxies log that header.
func bearerOf(r *http.Request) (token string, isSent bool) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token), true
	}
	for _, protocol := range websocket.Subprotocols(r) {
		if token, isSent := strings.CutPrefix(protocol, "bearer."); isSent {
			return token, true
		}
	}
	return "", false
}
