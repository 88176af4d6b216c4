// Package video relays the studios' cameras to the players over WebRTC, on one UDP port. A camera is published by WHIP
// and watched by WHEP. The relay only answers: it contacts no address that has not contacted it.
package video

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/config"
)

// viewingsPerSender is two cameras in each of a few tabs.
const viewingsPerSender = 8

// Camera is one camera of one table.
type Camera struct{ Table, Name string }

// Relay is the publications and their viewers.
type Relay struct {
	network    *network
	maxViewers int
	// changed is [Options.Changed].
	changed func(table string, live map[string]Live)

	mu           sync.Mutex
	publications map[Camera]*publication
	// sessions has the publishers and the viewers, by the id that ends them.
	sessions map[string]*session
	viewings throttle.Quota
}

// Live is a camera whose pictures are coming in.
type Live struct {
	// Take differs for each publication.
	Take string
	By   string
}

// Options are what a relay is opened with.
type Options struct {
	Settings config.Video
	// HTTPAddress is also the relay's UDP address, unless the settings name another.
	HTTPAddress string
	// Changed is called, with the relay locked, when one of a table's cameras comes or goes.
	Changed func(table string, live map[string]Live)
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
		network: network, maxViewers: options.Settings.MaxViewers, changed: options.Changed,
		publications: map[Camera]*publication{}, sessions: map[string]*session{},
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
	_ = r.network.mux.Close() // Nothing is left that could need the port.
}

// Show calls see with a table's live cameras. No change can come between the reading and the call.
func (r *Relay) Show(table string, see func(map[string]Live)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	see(r.liveAt(table))
}

func (r *Relay) liveAt(table string) map[string]Live {
	live := map[string]Live{}
	for camera, p := range r.publications {
		if camera.Table == table && p.isLive {
			live[camera.Name] = Live{Take: p.take, By: p.offer.By.Name}
		}
	}
	return live
}
