// Package video relays the studios' cameras to the players over WebRTC, on one UDP port. A camera is published by WHIP
// and watched by WHEP. The relay only answers: it contacts no address that has not contacted it.
package video

import (
	"maps"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/throttle"
)

// viewingsPerSender is two cameras in each of a few tabs.
const viewingsPerSender = 8

// Camera is one camera of one table.
type Camera struct{ Table, Name string }

// Relay is the publications and their viewers.
type Relay struct {
	network    *network
	maxViewers int
	// changed is called, with the relay locked, when one of a table's cameras comes or goes.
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

// Open starts a relay at a UDP address.
func Open(address string, settings config.Video, changed func(table string, live map[string]Live)) (*Relay, error) {
	network, err := listen(address, settings.PublicAddresses)
	if err != nil {
		return nil, err
	}
	return &Relay{
		network: network, maxViewers: settings.MaxViewers, changed: changed,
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
		if camera.Table == table && p.video != nil {
			live[camera.Name] = Live{Take: p.take, By: p.by.Name}
		}
	}
	return live
}

// End ends one of a sender's own sessions.
func (r *Relay) End(sender game.Sender, id string) error {
	r.mu.Lock()
	s := r.sessions[id]
	r.mu.Unlock()
	if s == nil || s.by.Key() != sender.Key() {
		return refusal.NotFound("unknown_session", "You have no such video session.")
	}
	s.end()
	return nil
}
