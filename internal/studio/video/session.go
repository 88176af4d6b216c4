package video

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

const (
	// connectLimit is how long a peer has to connect after its offer. Then its session ends, which frees its place.
	connectLimit = 15 * time.Second
	// checkTimeout bounds one call of [Offer.IsRevoked].
	checkTimeout = 5 * time.Second
)

// Session is the result of an accepted offer: the SDP answer, and the id with which the sender can end the session.
type Session struct{ ID, Answer string }

// session is one publisher's or viewer's connection.
type session struct {
	id         string
	offer      Offer
	connection *webrtc.PeerConnection
	// ended is closed by end, which can be called more than once.
	ended chan struct{}
	end   func()
}

// newSession creates a session that ends by itself if its peer fails to connect or goes away. It calls connected when the
// peer has connected, and ended when the session ends.
func (r *Relay) newSession(offer Offer, connected, ended func()) (*session, error) {
	connection, err := r.network.connect(offer)
	if err != nil {
		return nil, err
	}
	s := &session{id: rand.Text(), offer: offer, connection: connection, ended: make(chan struct{})}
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

// accept answers a session's offer, or ends the session.
func (r *Relay) accept(s *session) (Session, error) {
	answer, err := r.answer(s)
	if err != nil {
		s.end()
	}
	return Session{ID: s.id, Answer: answer}, err
}

func (r *Relay) answer(s *session) (string, error) {
	if err := negotiate(s.connection, withoutCandidates(s.offer.SDP)); err != nil {
		return "", unusableOffer(err)
	}
	answer, err := s.connection.LocalDescription().Unmarshal()
	if err != nil {
		return "", err
	}
	if err := r.network.advertise(answer, s.offer.Reached); err != nil {
		return "", err
	}
	text, err := answer.Marshal()
	return string(text), err
}

// negotiate gives a connection the offer and its own answer, and returns when the answer has all its candidates.
func negotiate(connection *webrtc.PeerConnection, offer string) error {
	if err := connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return err
	}
	if err := acceptOnlyOpus(connection); err != nil {
		return err
	}
	answer, err := connection.CreateAnswer(nil)
	if err != nil {
		return err
	}
	gathered := webrtc.GatheringCompletePromise(connection)
	if err := connection.SetLocalDescription(answer); err != nil {
		return err
	}
	<-gathered
	return nil
}

// acceptOnlyOpus keeps other sound codecs out of the answer, so that a publisher cannot choose one that is not relayed.
func acceptOnlyOpus(connection *webrtc.PeerConnection) error {
	isOther := func(codec webrtc.RTPCodecParameters) bool { return !strings.EqualFold(codec.MimeType, opus.MimeType) }
	for _, transceiver := range connection.GetTransceivers() {
		if transceiver.Kind() != webrtc.RTPCodecTypeAudio || transceiver.Direction() != webrtc.RTPTransceiverDirectionRecvonly {
			continue
		}
		offered := slices.Clone(transceiver.Receiver().GetParameters().Codecs)
		if err := transceiver.SetCodecPreferences(slices.DeleteFunc(offered, isOther)); err != nil {
			return err
		}
	}
	return nil
}

// endWhenRevoked checks at every interval whether the sender has lost access, and ends the session if so. It has to poll,
// because access can be revoked by another process or node that shares only the database with this one.
func (s *session) endWhenRevoked(interval time.Duration) {
	checks := time.NewTicker(interval)
	defer checks.Stop()
	for {
		select {
		case <-s.ended:
			return
		case <-checks.C:
			if s.isRevoked() {
				s.end()
			}
		}
	}
}

func (s *session) isRevoked() bool {
	ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
	defer cancel()
	return s.offer.IsRevoked(ctx)
}

// sessionOf returns the session with that id, if it belongs to sender.
func (r *Relay) sessionOf(sender game.Sender, id string) (*session, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.sessions[id]
	if s == nil || s.offer.By.Key() != sender.Key() {
		return nil, refusal.NotFound("unknown_session", "You have no such video session.")
	}
	return s, nil
}

// Find returns a refusal unless the sender has a session with that id.
func (r *Relay) Find(sender game.Sender, id string) error {
	_, err := r.sessionOf(sender, id)
	return err
}

// Trickle accepts further ICE candidates for one of the sender's sessions. It validates them and then discards them, like
// the candidates in an offer.
func (r *Relay) Trickle(sender game.Sender, id, fragment string) error {
	s, err := r.sessionOf(sender, id)
	if err != nil {
		return err
	}
	return checkTrickled(fragment, s.offer.SDP)
}

// End ends one of a sender's own sessions.
func (r *Relay) End(sender game.Sender, id string) error {
	s, err := r.sessionOf(sender, id)
	if err != nil {
		return err
	}
	s.end()
	return nil
}
