package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/transport/office"
)

// cookieLife is the longest that browsers allow. Each visit starts it again.
const cookieLife = 400 * 24 * time.Hour

// staffCookie ends the name of the console's cookie, which a request asks for with ?as=staff. So one browser can deal in one
// tab and play in another.
const staffCookie = "_staff"

// knownCookie, and then a member of staff's number, ends the name of the cookie that marks a browser as one they have used.
const knownCookie = "_known_"

// caller is who sent a request.
type caller struct {
	game.Sender

	// address is the network that the request came from.
	address string
	token   string
	// byPlayersCookie is set if the token came in a player's cookie.
	byPlayersCookie bool
	secure          bool
	// origin starts a link to this server.
	origin string
	// browserMarks is the values of the cookies that [knownCookie] names.
	browserMarks []string
}

func (c caller) signedIn() bool { return c.Role != "" }

func (c caller) player() ledger.PlayerID {
	player, _ := c.Player()
	return player
}

// throttleKey is the sender, or the address for someone who has not signed in.
func (c caller) throttleKey() string {
	if c.signedIn() {
		return c.Key()
	}
	return c.address
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

// identify puts the caller in the request's context, and turns a flood away.
func (s *Server) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, err := s.callerFrom(r)
		// New guests have a limit of their own.
		if err != nil || r.Method != http.MethodPost || r.URL.Path != apiPrefix+"/guests" {
			err = cmp.Or(s.limits.admit(c, r.Method != http.MethodGet), err)
		}
		if err != nil {
			writeProblem(w, s.problemOf(err))
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, c)))
	})
}

func (s *Server) callerFrom(r *http.Request) (c caller, err error) {
	// Behind a proxy that ends TLS, only the browser's own word tells that the page is secure.
	page := cmp.Or(r.Header.Get("Origin"), r.Referer())
	address, scheme := s.senderOf(r)
	c = caller{
		address: networkOf(address), secure: scheme == "https" || strings.HasPrefix(page, "https:"),
		origin: cmp.Or(s.config.Network.PublicURL, scheme+"://"+r.Host),
	}
	if token, isSent := bearerOf(r); isSent {
		c.token = token
		c.Sender, err = tokens.Identify(r.Context(), s.store, c.token)
		return c, err
	}
	for _, cookie := range r.Cookies() {
		if strings.HasPrefix(cookie.Name, s.cookieName+knownCookie) {
			c.browserMarks = append(c.browserMarks, cookie.Value)
		}
	}
	name := s.cookieName
	if r.URL.Query().Get("as") == "staff" || strings.HasPrefix(r.URL.Path, office.Path) {
		name += staffCookie
	}
	if cookies := r.CookiesNamed(name); len(cookies) > 0 {
		// An unknown cookie must not lock its browser out of becoming a new guest.
		if c.Sender, err = tokens.Identify(r.Context(), s.store, cookies[0].Value); refusal.CodeOf(err) == "bad_token" {
			return c, nil
		}
		c.token, c.byPlayersCookie = cookies[0].Value, name == s.cookieName
	}
	return c, err
}

// bearerOf also looks among a WebSocket's subprotocols. The pages do not send a token there, since proxies log that header.
func bearerOf(r *http.Request) (token string, isSent bool) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token), true
	}
	for _, protocol := range websocket.Subprotocols(r) {
		if token, isSent = strings.CutPrefix(protocol, "bearer."); isSent {
			return token, true
		}
	}
	return "", false
}

func (c caller) cookieWith(name, token string, life time.Duration) string {
	cookie := http.Cookie{ //nolint:gosec // It is Secure wherever the page is, and the default page is plain HTTP on loopback.
		Name: name, Value: token, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: c.secure, SameSite: http.SameSiteLaxMode,
	}
	return cookie.String()
}
