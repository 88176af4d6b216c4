package api

import "net/http"

// health tells a load balancer whether this server can take bets. Anyone can ask, so the database's own words go to the log.
func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	err := s.store.Health(r.Context())
	if wasUnwritable := s.unwritable.Swap(err != nil); err != nil && !wasUnwritable {
		s.log.Error("the database cannot be written to", "error", err)
	}
	if err != nil {
		http.Error(w, "the database cannot be written to", http.StatusServiceUnavailable)
		return
	}
	if s.node != nil {
		if err := s.node.Health(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
	}
	_, _ = w.Write([]byte("ok\n"))
}
