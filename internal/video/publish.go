package video

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
)

// keyFrameGap keeps a crowd of viewers from turning the picture into nothing but key frames.
const keyFrameGap = 500 * time.Millisecond

// publication is one camera's pictures and sound, from one publisher.
type publication struct {
	*session

	take  string
	audio *webrtc.TrackLocalStaticRTP
	// video is set, with the relay locked, once its codec is known.
	video *webrtc.TrackLocalStaticRTP
	// keyFrameWanted holds one wish, which stands for any number.
	keyFrameWanted chan struct{}
}

// Publish takes a WHIP offer. It replaces another person's publication only if it overrules them.
func (r *Relay) Publish(camera Camera, by game.Sender, overrules bool, offer string) (Session, error) {
	if !strings.Contains(offer, "m=video") {
		return Session{}, refusal.Invalid("bad_offer", "The SDP offer has no video.")
	}
	p := &publication{take: rand.Text(), keyFrameWanted: make(chan struct{}, 1)}
	var err error
	opus := webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus, ClockRate: 48_000, Channels: 2}
	if p.audio, err = webrtc.NewTrackLocalStaticRTP(opus, "audio", p.take); err != nil {
		return Session{}, err
	}
	if p.session, err = r.newSession(by, func() {}, func() { r.withdraw(camera, p) }); err != nil {
		return Session{}, err
	}
	p.connection.OnTrack(func(track *webrtc.TrackRemote, receiver *webrtc.RTPReceiver) {
		go drain(receiver)
		r.receive(camera, p, track)
	})
	accepted, err := p.accept(offer)
	if err != nil {
		return accepted, err
	}
	loser, err := r.contest(camera, p, overrules)
	if loser != nil {
		loser.end()
	}
	return accepted, err
}

// contest gives a camera to a publication if it can, and returns the one that must end.
func (r *Relay) contest(camera Camera, p *publication, overrules bool) (loser *publication, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.publications[camera]
	if old != nil && old.by.Key() != p.by.Key() && !overrules {
		return p, refusal.Conflict("camera_taken", "%s is publishing this camera.", old.by.Name)
	}
	if r.publications[camera] = p; old != nil {
		r.changed(camera.Table, r.liveAt(camera.Table))
	}
	return old, nil
}

func (r *Relay) withdraw(camera Camera, p *publication) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.publications[camera] == p {
		delete(r.publications, camera)
		r.changed(camera.Table, r.liveAt(camera.Table))
	}
}

// receive passes a track on until it ends.
func (r *Relay) receive(camera Camera, p *publication, track *webrtc.TrackRemote) {
	if track.Kind() == webrtc.RTPCodecTypeAudio {
		if strings.EqualFold(track.Codec().MimeType, webrtc.MimeTypeOpus) {
			forward(track, p.audio)
		}
		return
	}
	video, err := webrtc.NewTrackLocalStaticRTP(track.Codec().RTPCodecCapability, "video", p.take)
	if err == nil && r.goLive(camera, p, video) {
		go p.askForKeyFrames(track.SSRC())
		forward(track, video)
	}
}

// goLive takes a publication's first video track, and no further one.
func (r *Relay) goLive(camera Camera, p *publication, video *webrtc.TrackLocalStaticRTP) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.video != nil {
		return false
	}
	p.video = video
	r.changed(camera.Table, r.liveAt(camera.Table))
	return true
}

func forward(from *webrtc.TrackRemote, to *webrtc.TrackLocalStaticRTP) {
	for {
		packet, _, err := from.ReadRTP()
		if err != nil {
			return
		}
		// Header extensions are numbered for each connection, so the publisher's would mislead the viewers.
		packet.Extension, packet.Extensions = false, nil
		_ = to.WriteRTP(packet) // One viewer's failure is not the others'.
	}
}

// drain reads reports, which is what has the library act on them.
func drain(receiver *webrtc.RTPReceiver) {
	for {
		if _, _, err := receiver.ReadRTCP(); err != nil {
			return
		}
	}
}

func (p *publication) wantKeyFrame() {
	select {
	case p.keyFrameWanted <- struct{}{}:
	default:
	}
}

func (p *publication) askForKeyFrames(source webrtc.SSRC) {
	for {
		select {
		case <-p.ended:
			return
		case <-p.keyFrameWanted:
			_ = p.connection.WriteRTCP([]rtcp.Packet{&rtcp.PictureLossIndication{MediaSSRC: uint32(source)}}) // Viewers ask again.
			time.Sleep(keyFrameGap)
		}
	}
}

// passOnWishes reads a viewer's reports, and passes on those that ask for a key frame.
func (p *publication) passOnWishes(sender *webrtc.RTPSender) {
	asksForKeyFrame := func(report rtcp.Packet) bool {
		switch report.(type) {
		case *rtcp.PictureLossIndication, *rtcp.FullIntraRequest:
			return true
		}
		return false
	}
	for {
		reports, _, err := sender.ReadRTCP()
		if err != nil {
			return
		}
		if slices.ContainsFunc(reports, asksForKeyFrame) {
			p.wantKeyFrame()
		}
	}
}
