package video

import (
	"slices"
	"sync"
	"time"

	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"
)

// keyFrameGap is the least time between two requests for a key frame. It keeps a crowd of viewers from turning the
// picture into nothing but key frames.
const keyFrameGap = 500 * time.Millisecond

// picture is a publication's video, on its way from the publisher's tracks to the one track that all viewers share.
type picture struct {
	shared *webrtc.TrackLocalStaticRTP
	// keyFrameWanted holds one request, which stands for any number.
	keyFrameWanted chan struct{}

	mu sync.Mutex
	// onlySSRC identifies the publisher's track if it does not use simulcast. Otherwise it is zero, and the selector chooses.
	onlySSRC uint32
	selector layerSelector
}

func newPicture(codec webrtc.RTPCodecCapability, take string) (*picture, error) {
	shared, err := webrtc.NewTrackLocalStaticRTP(codec, "video", take)
	return &picture{
		shared: shared, keyFrameWanted: make(chan struct{}, 1),
		selector: layerSelector{startsKeyFrame: keyFrameTestOf(codec.MimeType)},
	}, err
}

// relay passes one of the publisher's tracks on until it ends. It calls started before the first packet that viewers get.
func (p *picture) relay(track *webrtc.TrackRemote, started func()) {
	isWanted := p.addTrack(track)
	started = sync.OnceFunc(started)
	for packet := range packetsOf(track) {
		if isWanted(packet) {
			started()
			_ = p.shared.WriteRTP(packet) // One viewer's failure is not the others'.
		}
	}
}

// addTrack returns the function that picks and renumbers the track's packets for the viewers.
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

// askForKeyFrames sends the requests to the publisher until its session ends.
func (p *picture) askForKeyFrames(publisher *session) {
	for {
		select {
		case <-publisher.ended:
			return
		case <-p.keyFrameWanted:
			request := &rtcp.PictureLossIndication{MediaSSRC: p.bestSSRC()}
			_ = publisher.connection.WriteRTCP([]rtcp.Packet{request}) // Viewers ask again.
			time.Sleep(keyFrameGap)
		}
	}
}

// hearViewer reads a viewer's RTCP reports until it leaves, and passes on those that ask for a key frame.
func (p *picture) hearViewer(sender *webrtc.RTPSender) {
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
