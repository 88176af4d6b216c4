// Package video relays the studios' cameras to the players over WebRTC, on one UDP port.
//
// A studio publishes a camera with WHIP (RFC 9725), and players watch it with WHEP. In both, the client sends an SDP offer
// over HTTP and gets an SDP answer. The HTTP routes are in the API, which calls [Relay.Publish] and [Relay.Watch].
//
// The relay forwards RTP packets and does not transcode. It uses ICE lite, so it never sends to an address that has not
// contacted it first.
package video

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
)

// viewingsPerSender is how many WHEP sessions one sender can have. It allows for two cameras in each of a few tabs.
const viewingsPerSender = 8

// Camera is one camera of one table.
type Camera struct{ Table, Name string }

// Relay holds the published cameras and the sessions of their publishers and viewers. It is safe for concurrent use.
type Relay struct {
	network    *network
	maxViewers int
	// changed is [Options.Changed].
	changed func(table string, live map[string]Live)
	newTap  func(Source) Tap

	mu           sync.Mutex
	publications map[Camera]*publication
	// sessions holds the sessions of publishers and viewers, by id.
	sessions map[string]*session
	// viewings counts the viewer sessions of each sender, and all of them under the key "".
	viewings throttle.Quota
}

// Live describes a camera that is on air.
type Live struct {
	// Take is a random id that changes whenever the camera is published again.
	Take string
	// By is the publisher's name.
	By string
	// IsStalled is true while the publisher is connected, but sends no picture.
	IsStalled bool
}

// Options configure a relay.
type Options struct {
	Settings config.Video
	// HTTPAddress is also the relay's UDP address, unless the settings name another.
	HTTPAddress string
	// Changed is called with a table's live cameras, by name, whenever one goes on air, off air or stalls. The relay is locked
	// during the call, so Changed must not call the relay.
	Changed func(table string, live map[string]Live)
	// NewTap, if it is set, is called in the same way for each publication. It can return nil.
	NewTap func(Source) Tap
}

func (o Options) address() string { return cmp.Or(o.Settings.Listen, o.HTTPAddress) }

// Open starts a relay.
func Open(options Options) (*Relay, error) { return openOn(thisMachine, options) }

func openOn(host host, options Options) (*Relay, error) {
	network, err := listen(options, host)
	if err != nil {
		return nil, err
	}
	return &Relay{
		network:      network,
		maxViewers:   options.Settings.MaxViewers,
		changed:      options.Changed,
		newTap:       options.NewTap,
		publications: map[Camera]*publication{},
		sessions:     map[string]*session{},
	}, nil
}

// Close ends every session and frees the port.
func (r *Relay) Close() {
	r.mu.Lock()
	sessions := slices.Collect(maps.Values(r.sessions))
	r.mu.Unlock()
	for _, s := range sessions {
		s.end()
	}
	_ = r.network.mux.Close() // The relay is finished, so there is nothing to do about an error.
}

// Show calls see with a table's live cameras. The relay stays locked during the call, so that see cannot get an older state
// than one that [Options.Changed] has already reported.
func (r *Relay) Show(table string, see func(map[string]Live)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	see(r.liveAt(table))
}

func (r *Relay) liveAt(table string) map[string]Live {
	live := map[string]Live{}
	for camera, p := range r.publications {
		if camera.Table == table && p.isLive {
			live[camera.Name] = Live{Take: p.take, By: p.offer.By.Name, IsStalled: p.isStalled}
		}
	}
	return live
}
