package video

import (
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
)

// Watch takes a WHEP offer. The session ends with the publication.
func (r *Relay) Watch(camera Camera, by game.Sender, offer string) (Session, error) {
	r.mu.Lock()
	p := r.publications[camera]
	isLive := p != nil && p.video != nil
	r.mu.Unlock()
	if !isLive {
		return Session{}, refusal.Conflict("no_video", "Nobody is publishing this camera.")
	}
	release, err := r.admitViewer(by)
	if err != nil {
		return Session{}, err
	}
	// Without a key frame, a viewer who joins late would see nothing.
	s, err := r.newSession(by, p.wantKeyFrame, release)
	if err != nil {
		release()
		return Session{}, err
	}
	for _, track := range []webrtc.TrackLocal{p.video, p.audio} {
		sender, err := s.connection.AddTrack(track)
		if err != nil {
			s.end()
			return Session{}, err
		}
		go p.passOnWishes(sender)
	}
	go func() {
		select {
		case <-p.ended:
			s.end()
		case <-s.ended:
		}
	}()
	return s.accept(offer)
}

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
