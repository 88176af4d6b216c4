package video

import (
	"time"

	"github.com/pion/rtp"
)

const (
	// StallTime is how long a camera that is on air may send no picture before it counts as stalled.
	StallTime          = 3 * time.Second
	stallCheckInterval = 500 * time.Millisecond
)

// Source is a publication, as it is offered to [Options.NewTap].
type Source struct {
	Camera Camera
	// MimeType is the picture's codec, such as "video/VP8".
	MimeType string
	// WantKeyFrame asks the publisher for one. It does not wait, and can be called as often as one likes.
	WantKeyFrame func()
	// Ended is closed when the publication ends.
	Ended <-chan struct{}
}

// Tap gets every packet that the viewers get. It must neither wait nor change the packet.
type Tap interface {
	Take(packet *rtp.Packet, isSound bool)
}

// tapped passes a packet to the publication's tap, if it has one.
func (p *publication) tapped(packet *rtp.Packet, isSound bool) {
	if tap := p.tap.Load(); tap != nil {
		(*tap).Take(packet, isSound)
	}
}

// openTap is called with the relay locked, once the picture's codec is known.
func (r *Relay) openTap(camera Camera, p *publication) {
	if r.newTap == nil {
		return
	}
	source := Source{Camera: camera, MimeType: p.picture.shared.Codec().MimeType, WantKeyFrame: p.picture.wantKeyFrame, Ended: p.ended}
	if tap := r.newTap(source); tap != nil {
		p.tap.Store(&tap)
	}
}

// watchForStalls reports each time that a publication's pictures stop or start again, until it ends.
func (r *Relay) watchForStalls(camera Camera, p *publication) {
	ticker := time.NewTicker(stallCheckInterval)
	defer ticker.Stop()
	var silence time.Duration
	for {
		select {
		case <-p.ended:
			return
		case <-ticker.C:
		}
		silence += stallCheckInterval
		if p.hasSentPicture.Swap(false) {
			silence = 0
		}
		r.mu.Lock()
		if isStalled := silence >= StallTime; isStalled != p.isStalled {
			p.isStalled = isStalled
			r.changed(camera.Table, r.liveAt(camera.Table))
		}
		r.mu.Unlock()
	}
}
