package video

import (
	"crypto/rand"
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// publisherCheckInterval is how often the relay asks whether a publisher's access has been revoked.
const publisherCheckInterval = time.Second

// publication is one camera's picture and sound, from one publisher.
type publication struct {
	*session

	// take is a random id for this publication. When a camera's take changes, its viewers know that they must reconnect.
	take  string
	audio *webrtc.TrackLocalStaticRTP
	tap   atomic.Pointer[Tap]
	// hasSentPicture is set by each packet of the picture, and cleared by [Relay.watchForStalls].
	hasSentPicture atomic.Bool
	// The relay's lock guards these. picture is set once its codec is known, and isLive once viewers can get it.
	picture           *picture
	isLive, isStalled bool
}

// Publish answers a WHIP offer. It replaces an earlier publication of the camera by the same sender. If someone else is
// publishing the camera, it is refused unless overrules is true.
func (r *Relay) Publish(camera Camera, offer Offer, overrules bool) (Session, error) {
	err := checkPublishable(offer.SDP)
	if err != nil {
		return Session{}, err
	}
	p := &publication{take: rand.Text()}
	p.audio, err = webrtc.NewTrackLocalStaticRTP(opus, "audio", p.take)
	if err != nil {
		return Session{}, err
	}
	p.session, err = r.newSession(offer, func() {}, func() { r.withdraw(camera, p) })
	if err != nil {
		return Session{}, err
	}
	p.connection.OnTrack(func(track *webrtc.TrackRemote, receiver *webrtc.RTPReceiver) {
		go drainReports(receiver, track.RID())
		r.receive(camera, p, track)
	})
	accepted, err := r.accept(p.session)
	if err != nil {
		return accepted, err
	}
	loser, err := r.claimCamera(camera, p, overrules)
	if loser != nil {
		loser.end()
	}
	go p.endWhenRevoked(publisherCheckInterval)
	return accepted, err
}

// ErrCameraTaken returns the refusal for a camera that someone else is publishing.
func ErrCameraTaken(by string) error {
	return refusal.Conflict("camera_taken", "%s is publishing this camera.", by)
}

// claimCamera makes p the camera's publication if it may. It returns the publication that the caller must end: the one
// that was replaced, if any, or p itself if it was refused.
func (r *Relay) claimCamera(camera Camera, p *publication, overrules bool) (loser *publication, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.publications[camera]
	if old != nil && old.offer.By.Key() != p.offer.By.Key() && !overrules {
		return p, ErrCameraTaken(old.offer.By.Name)
	}
	r.publications[camera] = p
	if old != nil {
		r.changed(camera.Table, r.liveAt(camera.Table))
	}
	return old, nil
}

// withdraw removes p from its camera, unless another publication has replaced it already.
func (r *Relay) withdraw(camera Camera, p *publication) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.publications[camera] == p {
		delete(r.publications, camera)
		r.changed(camera.Table, r.liveAt(camera.Table))
	}
}

// receive forwards an audio or video track until it ends.
func (r *Relay) receive(camera Camera, p *publication, track *webrtc.TrackRemote) {
	if strings.EqualFold(track.Codec().MimeType, opus.MimeType) {
		for packet := range packetsOf(track) {
			_ = p.audio.WriteRTP(packet) // An error concerns one viewer, and must not stop the others.
			p.tapped(packet, true)
		}
		return
	}
	if picture := r.pictureFor(camera, p, track.Codec().RTPCodecCapability); picture != nil {
		goLive := sync.OnceFunc(func() { r.goLive(camera, p) })
		picture.relay(track, func(packet *rtp.Packet) {
			goLive()
			p.hasSentPicture.Store(true)
			p.tapped(packet, false)
		})
	}
}

// pictureFor returns the publication's picture, which takes the codec of its first video track. It returns nil for a track
// in any other codec, which the viewers could not decode.
func (r *Relay) pictureFor(camera Camera, p *publication, codec webrtc.RTPCodecCapability) *picture {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.picture == nil && keyFrameTestOf(codec.MimeType) != nil {
		made, err := newPicture(codec, p.take)
		if err != nil {
			return nil
		}
		p.picture = made
		go made.askForKeyFrames(p.session)
		r.openTap(camera, p)
	}
	if p.picture == nil || p.picture.shared.Codec().MimeType != codec.MimeType {
		return nil
	}
	return p.picture
}

func (r *Relay) goLive(camera Camera, p *publication) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !p.isLive {
		p.isLive = true
		go r.watchForStalls(camera, p)
		r.changed(camera.Table, r.liveAt(camera.Table))
	}
}

// packetsOf yields a track's packets until it ends. It removes their header extensions, which are numbered for each
// connection and would mislead the viewers.
func packetsOf(track *webrtc.TrackRemote) iter.Seq[*rtp.Packet] {
	return func(yield func(*rtp.Packet) bool) {
		for {
			packet, _, err := track.ReadRTP()
			if err != nil {
				return
			}
			packet.Extension = false
			packet.Extensions = nil
			if !yield(packet) {
				return
			}
		}
	}
}

// drainReports reads a track's RTCP reports, because the library acts on them only when they are read. rid names the
// track's simulcast layer, if it is one.
func drainReports(receiver *webrtc.RTPReceiver, rid string) {
	var err error
	for err == nil {
		if rid == "" {
			_, _, err = receiver.ReadRTCP()
		} else {
			_, _, err = receiver.ReadSimulcastRTCP(rid)
		}
	}
}
