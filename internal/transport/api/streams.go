package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/sabot-games/sabot/internal/engine/lens"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/transport/metrics"
)

const (
	streamPath      = "/stream"
	tableStreamPath = "/tables/{id}/stream"
)

// streams opens WebSockets, and has what all of them share.
type streams struct {
	// running is cancelled when the server stops.
	running       context.Context
	store         *store.Store
	tables        *registry.Registry
	lenses        *lens.Maker
	subscriptions subscriptions
	limits        *limits
	metrics       *metrics.Metrics
	commands      commandGate
	sessions      *sessions.Tracker
	problems      problems
	log           *slog.Logger

	signedIn signedInStreams
}

// addTo adds the routes without the API library, which cannot serve a WebSocket, and so describes them separately.
func (s *streams) addTo(rt *router) {
	describeStreams(rt.description())
	rt.mux.HandleFunc("GET "+apiPrefix+streamPath, func(w http.ResponseWriter, r *http.Request) {
		if err := s.open(w, r, &manyTables{}, feed.NoTable); err != nil {
			s.problems.write(w, err)
		}
	})
	rt.mux.HandleFunc("GET "+apiPrefix+tableStreamPath, func(w http.ResponseWriter, r *http.Request) {
		t, err := s.tables.Table(r.PathValue("id"))
		if err == nil {
			err = s.open(w, r, oneTable{t}, t.Spec().ID)
		}
		if err != nil {
			s.problems.write(w, err)
		}
	})
}

// open starts a stream whose first reader follows topic, and upgrades the request to a WebSocket. It returns an error only before
// the upgrade, while the error can still be sent as an HTTP response.
func (s *streams) open(w http.ResponseWriter, r *http.Request, p protocol, topic string) (err error) {
	st := &stream{
		shared:      s,
		protocol:    p,
		reader:      feed.NewReader(topic),
		caller:      callerOf(r.Context()),
		awaitsToken: r.URL.Query().Get("auth") == "message",
	}
	if st.awaitsToken {
		// The browser may have sent the cookie of another player than the one whose token is about to come.
		st.caller = caller{address: st.caller.address}
	}
	st.releaseServerSocket, err = s.limits.takeServerSocket()
	if err != nil {
		return err
	}
	st.releaseCallerSocket, err = s.limits.takeCallerSocket(st.caller)
	if err == nil && !st.awaitsToken {
		err = st.start(r.Context())
	}
	if err != nil {
		st.end()
		return err
	}
	client := upgrade(w, r, &st.lacksToken)
	if client == nil {
		st.end()
		return nil
	}
	// The stream gets a new goroutine. The request's goroutine would keep its large stack and buffers for as long as it lasts.
	go st.run(client)
	return nil
}
