package api

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/transport/metrics"
)

const streamPath = "/tables/{id}/stream"

// streams opens WebSockets, and has what all of them share.
type streams struct {
	// running is cancelled when the server stops.
	running       context.Context
	store         *store.Store
	tables        *registry.Registry
	subscriptions subscriptions
	limits        *limits
	metrics       *metrics.Metrics
	problems      problems
	log           *slog.Logger

	signedIn signedInStreams
}

// addTo adds the route without the API library, which cannot serve a WebSocket, and so describes it separately.
func (s *streams) addTo(rt *router) {
	describeStream(rt.description())
	rt.mux.HandleFunc("GET "+apiPrefix+streamPath, func(w http.ResponseWriter, r *http.Request) {
		if err := s.open(w, r); err != nil {
			s.problems.write(w, err)
		}
	})
}

// open subscribes the caller to a table, and upgrades the request to a WebSocket. It returns an error only before the
// upgrade, while the error can still be sent as an HTTP response.
func (s *streams) open(w http.ResponseWriter, r *http.Request) error {
	t, err := s.tables.Table(r.PathValue("id"))
	if err != nil {
		return err
	}
	st := &stream{
		shared:       s,
		subscription: newSubscription(t),
		caller:       callerOf(r.Context()),
		awaitsToken:  r.URL.Query().Get("auth") == "message",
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
		err = st.subscribe(r.Context())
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
