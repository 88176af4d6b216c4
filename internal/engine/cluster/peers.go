package cluster

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// silenceLimit is how long a node can go unheard before it counts as gone.
const silenceLimit = 6 * pulse

// peers are the other nodes that can be heard.
type peers struct {
	// since is when this node began to listen.
	since time.Time

	mu     sync.Mutex
	byName map[string]*peer
	// cameras are this node's own.
	cameras map[string]map[string]wire.Camera
}

type peer struct {
	beat

	number int64
	// heard is when its latest packet came, and met when its first did.
	heard, met time.Time
}

func (ps *peers) hears(node string) bool {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.byName[node] != nil
}

func (ps *peers) names() []string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.Collect(maps.Keys(ps.byName))
}

// takers returns the nodes that take tables, and have been here for long enough to be trusted with some.
func (ps *peers) takers() (names []string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for name, p := range ps.byName {
		if p.TakesTables && time.Since(p.met) > silenceLimit {
			names = append(names, name)
		}
	}
	return names
}

// count reports whether a packet before p has gone missing, and returns the tables whose cameras p changes.
func (ps *peers) count(p packet) (missed bool, cameras []string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.byName == nil {
		ps.byName = map[string]*peer{}
	}
	from, isKnown := ps.byName[p.From]
	if !isKnown {
		from = &peer{met: time.Now()}
		ps.byName[p.From] = from
	}
	// A node that has just started has missed nothing that matters: its streams began after the earlier packets were sent.
	wasThereFirst := !isKnown && time.Since(ps.since) < silenceLimit
	missed = p.Number != from.number+1 && !wasThereFirst
	from.number = p.Number
	from.heard = time.Now()
	if p.Beat != nil || p.Farewell {
		said := beat{}
		if p.Beat != nil {
			said = *p.Beat
		}
		cameras = changedCameras(from.beat, said)
		from.beat = said
	}
	if p.Farewell {
		delete(ps.byName, p.From)
	}
	return missed, cameras
}

func changedCameras(before, after beat) (tables []string) {
	for _, table := range slices.AppendSeq(slices.Collect(maps.Keys(before.Cameras)), maps.Keys(after.Cameras)) {
		if !maps.Equal(before.Cameras[table], after.Cameras[table]) && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables
}

// sweep forgets the nodes that have fallen silent and returns them. It also returns the other nodes' players, by table.
func (ps *peers) sweep() (gone map[string]*peer, players map[string]int) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	gone, players = map[string]*peer{}, map[string]int{}
	for name, p := range ps.byName {
		if time.Since(p.heard) > silenceLimit {
			gone[name] = p
			delete(ps.byName, name)
			continue
		}
		for table, count := range p.Players {
			players[table] += count
		}
	}
	return gone, players
}

// ShareCameras tells the other nodes which of a table's cameras are live on this one.
func (n *Node) ShareCameras(table string, cameras map[string]wire.Camera) {
	n.peers.mu.Lock()
	defer n.peers.mu.Unlock()
	// The map is copied, because a heartbeat that waits in the outbox still uses the old one.
	all := map[string]map[string]wire.Camera{}
	maps.Copy(all, n.peers.cameras)
	all[table] = cameras
	n.peers.cameras = all
}

// Cameras returns a table's cameras that are live on other nodes.
func (n *Node) Cameras(table string) map[string]wire.Camera {
	n.peers.mu.Lock()
	defer n.peers.mu.Unlock()
	cameras := map[string]wire.Camera{}
	for _, p := range n.peers.byName {
		maps.Copy(cameras, p.Cameras[table])
	}
	return cameras
}

// beat sends this node's heartbeat, and deals with leases that have lapsed and nodes that have fallen silent.
func (n *Node) beat() {
	n.peers.mu.Lock()
	cameras := n.peers.cameras
	n.peers.mu.Unlock()
	n.bus.post(everyone, packet{Beat: &beat{Players: n.Hub.Here(), Cameras: cameras, TakesTables: n.takesTables()}})
	n.watching.stopUnwanted(time.Now(), n.Hub.IsFollowed)

	for _, t := range n.tables() {
		t.noteLapse()
	}
	gone, players := n.peers.sweep()
	n.Hub.SetElsewhere(players)
	for name, p := range gone {
		n.Log.Warn("a node has fallen silent", "node", name)
		n.balancesInDoubt.Store(true)
		for _, t := range n.tables() {
			if t.tenure.Load().Node == name {
				n.Hub.DropAll(t.id)
			}
		}
		for table := range p.Cameras {
			n.CamerasChanged(table)
		}
	}
}

// hear handles one packet at a time and never waits, so readers get news and answers in the order of their sending.
func (n *Node) hear(p packet) {
	for _, table := range n.watching.count(p) {
		n.Log.Warn("a table's news was lost, so its streams start again", "table", table, "node", p.From)
		n.Hub.DropAll(table)
	}
	switch {
	case p.Table != "" && p.News != nil:
		n.Hub.Deliver(*p.News)
		return
	case p.Answer != nil:
		n.calls.answer(*p.Answer)
		return
	case p.Question != nil:
		go n.reply(p.From, *p.Question)
		return
	}
	missed, cameras := n.peers.count(p)
	if missed {
		n.Log.Warn("news from another node was lost, so the streams start again", "node", p.From)
		for _, t := range n.tables() {
			n.Hub.DropAll(t.id)
		}
	}
	if p.News != nil {
		n.Hub.Deliver(*p.News)
	}
	for _, table := range cameras {
		n.CamerasChanged(table)
	}
}
