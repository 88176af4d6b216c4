package api

import (
	"context"
	"net/http"
)

// healthHandler tells a load balancer whether this server can take bets.
func healthHandler(check func(context.Context) error) http.Handler {
	// With a mux of its own, a wrong method gets 405 and does not fall through to the pages.
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := check(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = w.Write([]byte("ok\n"))
	})
	return mux
}
