package video

import (
	"crypto/rand"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/game"
)

// connectLimit is how long an offer holds its place without connecting.
const connectLimit = 15 * time.Second

// Session is the answer to an offer, and the id with which its sender ends it.
type Session struct{ ID, Answer string }

// session is one publisher's or viewer's connection.
type session struct {
	id         string
	by         game.Sender
	connection *webrtc.PeerConnection
	// ended is closed by end, which can be called more than once.
	ended chan struct{}
	end   func()
}

// newSession returns a session that ends by itself when its peer is gone.
func (r *Relay) newSession(by game.Sender, connected, ended func()) (*session, error) {
	connection, err := r.network.api.NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, err
	}
	s := &session{id: rand.Text(), by: by, connection: connection, ended: make(chan struct{})}
	s.end = sync.OnceFunc(func() {
		r.mu.Lock()
		delete(r.sessions, s.id)
		r.mu.Unlock()
		close(s.ended)
		ended()
		_ = connection.Close() // The peer is gone or no longer wanted.
	})
	deadline := time.AfterFunc(connectLimit, s.end)
	connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch state {
		case webrtc.PeerConnectionStateConnected:
			deadline.Stop()
			connected()
		case webrtc.PeerConnectionStateFailed, webrtc.PeerConnectionStateClosed:
			deadline.Stop()
			go s.end()
		}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sessions[s.id] = s
	return s, nil
}

// accept answers the offer, or ends the session.
func (s *session) accept(offer string) (Session, error) {
	own, err := answer(s.connection, offer)
	if err != nil {
		s.end()
	}
	return Session{ID: s.id, Answer: own}, err
}
