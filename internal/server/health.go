package server

import "net/http"

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	if s.node != nil {
		if err := s.node.Health(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
	}
	_, _ = w.Write([]byte("ok\n"))
}
