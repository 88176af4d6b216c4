package video

import (
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// viewerCheckInterval is how often the relay asks whether a viewer's access has ended. Viewers are many, so it is longer
// than for publishers.
const viewerCheckInterval = 10 * time.Second

// Watch answers a WHEP offer. The viewer's session ends when the publication does.
func (r *Relay) Watch(camera Camera, offer Offer) (Session, error) {
	r.mu.Lock()
	p := r.publications[camera]
	isLive := p != nil && p.isLive
	r.mu.Unlock()
	if !isLive {
		return Session{}, refusal.Conflict("no_video", "Nobody is publishing this camera.")
	}
	if err := checkWatchable(offer.SDP, p.picture.shared.Codec().MimeType); err != nil {
		return Session{}, err
	}
	release, err := r.admitViewer(offer.By)
	if err != nil {
		return Session{}, err
	}
	// Without a key frame, a viewer who joins late would see nothing.
	s, err := r.newSession(offer, p.picture.wantKeyFrame, release)
	if err != nil {
		release()
		return Session{}, err
	}
	for _, track := range []webrtc.TrackLocal{p.picture.shared, p.audio} {
		sender, err := s.connection.AddTrack(track)
		if err != nil {
			s.end()
			return Session{}, err
		}
		go p.picture.readViewerReports(sender)
	}
	go func() {
		select {
		case <-p.ended:
			s.end()
		case <-s.ended:
		}
	}()
	go s.endWhenRevoked(viewerCheckInterval)
	return r.accept(s)
}

// admitViewer reserves a place for a viewer, within both the sender's own limit and the relay's. release frees it.
func (r *Relay) admitViewer(by game.Sender) (release func(), err error) {
	releaseOwn, fits := r.viewings.Take(by.Key(), viewingsPerSender)
	if !fits {
		return nil, refusal.TooFast("too_many_connections", "One sender can watch %d pictures at once.", viewingsPerSender)
	}
	releaseAll, fits := r.viewings.Take("", r.maxViewers)
	if !fits {
		releaseOwn()
		return nil, refusal.Unavailable("busy", "The relay has no room for another viewer (the setting is video.max_viewers).")
	}
	return func() {
		releaseOwn()
		releaseAll()
	}, nil
}
