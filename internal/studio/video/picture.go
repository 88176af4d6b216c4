package video

import (
	"slices"
	"sync"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"
)

// keyFrameGap is the minimum time between two requests for a key frame. Without it, a crowd of viewers could make the
// publisher send nothing but key frames.
const keyFrameGap = 500 * time.Millisecond

// picture forwards a publication's video from the publisher's tracks to the one track that all viewers share.
type picture struct {
	shared *webrtc.TrackLocalStaticRTP
	// keyFrameWanted has a capacity of one, so that any number of pending requests become a single one.
	keyFrameWanted chan struct{}

	mu sync.Mutex
	// onlySSRC identifies the publisher's track if it does not use simulcast. Otherwise it is zero, and the selector chooses.
	onlySSRC uint32
	selector layerSelector
}

func newPicture(codec webrtc.RTPCodecCapability, take string) (*picture, error) {
	shared, err := webrtc.NewTrackLocalStaticRTP(codec, "video", take)
	if err != nil {
		return nil, err
	}
	return &picture{
		shared:         shared,
		keyFrameWanted: make(chan struct{}, 1),
		selector:       layerSelector{startsKeyFrame: keyFrameTestOf(codec.MimeType)},
	}, nil
}

// relay forwards one of the publisher's tracks until it ends. It calls forwarding just before it forwards a packet.
func (p *picture) relay(track *webrtc.TrackRemote, forwarding func(*rtp.Packet)) {
	isWanted := p.addTrack(track)
	for packet := range packetsOf(track) {
		if isWanted(packet) {
			forwarding(packet)
			_ = p.shared.WriteRTP(packet) // An error concerns one viewer, and must not stop the others.
		}
	}
}

// addTrack registers a publisher's track. It returns a function that reports whether a packet of that track is to be
// forwarded, and renumbers it if the publisher uses simulcast.
func (p *picture) addTrack(track *webrtc.TrackRemote) func(*rtp.Packet) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if track.RID() == "" && p.onlySSRC == 0 && len(p.selector.layers) == 0 {
		p.onlySSRC = uint32(track.SSRC())
		return func(*rtp.Packet) bool { return true }
	}
	if p.onlySSRC != 0 {
		return func(*rtp.Packet) bool { return false }
	}
	added := p.selector.addLayer(uint32(track.SSRC()), time.Now())
	return func(packet *rtp.Packet) bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		isWanted := p.selector.pass(added, packet, time.Now())
		if p.selector.isSwitching() {
			p.wantKeyFrame()
		}
		return isWanted
	}
}

func (p *picture) wantKeyFrame() {
	select {
	case p.keyFrameWanted <- struct{}{}:
	default:
	}
}

// bestSSRC identifies the track that viewers get from its next key frame on.
func (p *picture) bestSSRC() uint32 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.selector.best != nil {
		return p.selector.best.ssrc
	}
	return p.onlySSRC
}

// askForKeyFrames passes pending requests for a key frame to the publisher, until its session ends.
func (p *picture) askForKeyFrames(publisher *session) {
	for {
		select {
		case <-publisher.ended:
			return
		case <-p.keyFrameWanted:
			request := &rtcp.PictureLossIndication{MediaSSRC: p.bestSSRC()}
			_ = publisher.connection.WriteRTCP([]rtcp.Packet{request}) // If this is lost, the viewers ask again.
			time.Sleep(keyFrameGap)
		}
	}
}

// readViewerReports reads a viewer's RTCP reports until it leaves, and passes on its requests for a key frame.
func (p *picture) readViewerReports(sender *webrtc.RTPSender) {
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
