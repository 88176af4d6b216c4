// Package feed delivers encoded messages to the connections that follow a table.
//
// Each connection has a queue of outgoing messages, and a [Reader] for each table that it follows. The [Hub] knows all readers on
// this node, and [Hub.Send] puts a table's [News] into the right queues. Sending never waits for a connection. One that falls too far
// behind is closed, and its client connects again and starts from a snapshot of each table.
package feed

import (
	"maps"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// groups holds the readers for each key. A key whose last reader has gone is removed.
type groups[Key comparable] map[Key][]*Reader

// add returns the reader's position among those of the key.
func (g groups[Key]) add(key Key, r *Reader) int {
	g[key] = append(g[key], r)
	return len(g[key]) - 1
}

// removeAt fills the gap with the key's last reader, and returns that one.
func (g groups[Key]) removeAt(key Key, position int) (moved *Reader) {
	readers := g[key]
	last := len(readers) - 1
	moved = readers[last]
	readers[position] = moved
	readers[last] = nil
	g[key] = readers[:last]
	if last == 0 {
		delete(g, key)
	}
	return moved
}

// Hub indexes this node's readers by table and by player. It is safe for concurrent use.
type Hub struct {
	// Relay forwards news to the other nodes of a cluster, and is nil on a single server. It must be set before the hub is
	// used, and must not block.
	Relay func(News)

	mu       sync.Mutex
	byTable  groups[string]
	byPlayer groups[ledger.PlayerID]
	// present is the number of players at each table on this node. A player with several readers there counts once.
	present map[string]int
	// elsewhere is the same number for all other nodes together.
	elsewhere map[string]int
	// fences is the highest [News.Fence] seen for each table.
	fences map[string]int64
}

// NewHub returns a hub without readers.
func NewHub() *Hub {
	return &Hub{byTable: groups[string]{}, byPlayer: groups[ledger.PlayerID]{}, present: map[string]int{}, fences: map[string]int64{}}
}

// Join subscribes a reader to its table's public messages and, unless player is 0, to that player's private ones.
// Joining again replaces the player. A reader that has been dropped does not join.
func (h *Hub) Join(r *Reader, player ledger.PlayerID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(r)
	if r.hasEnded() {
		return
	}
	r.position = h.byTable.add(r.topic, r)
	r.hasJoined = true
	r.player = player
	if player != 0 {
		if r.topic != NoTable && !h.isAt(player, r.topic) {
			h.present[r.topic]++
		}
		h.byPlayer.add(player, r)
	}
}

// Welcome sends a reader its first message, the snapshot of the table, and then joins it. The caller must make sure that
// no news for that table is delivered in between, or the reader would miss it.
func (h *Hub) Welcome(r *Reader, player ledger.PlayerID, message []byte) {
	r.Send(message)
	h.Join(r, player)
}

// Leave ends a reader and removes it from the hub. If it is a connection's first reader, that closes the connection.
func (h *Hub) Leave(r *Reader) {
	r.leave()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(r)
}

func (h *Hub) remove(r *Reader) {
	if !r.hasJoined {
		return
	}
	r.hasJoined = false
	h.byTable.removeAt(r.topic, r.position).position = r.position
	if r.player != 0 {
		h.byPlayer.removeAt(r.player, slices.Index(h.byPlayer[r.player], r))
		if r.topic != NoTable && !h.isAt(r.player, r.topic) {
			h.present[r.topic]--
		}
		r.player = 0
	}
}

func (h *Hub) isAt(player ledger.PlayerID, table string) bool {
	return slices.ContainsFunc(h.byPlayer[player], func(r *Reader) bool { return r.topic == table })
}

// Readers returns the number of readers of a table or other topic on this node.
func (h *Hub) Readers(topic string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.byTable[topic])
}

// IsFollowed reports whether a table or other topic has any reader on this node.
func (h *Hub) IsFollowed(topic string) bool { return h.Readers(topic) > 0 }

// Players returns the number of players connected to a table, on all nodes. A player who is connected through two nodes
// counts twice.
func (h *Hub) Players(table string) int { return h.PlayersWith(table, 0) }

// PlayersWith returns what [Hub.Players] will return once player has joined the table.
func (h *Hub) PlayersWith(table string, player ledger.PlayerID) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	count := h.present[table] + h.elsewhere[table]
	if player != 0 && !h.isAt(player, table) {
		count++
	}
	return count
}

// Here returns the number of players at each table who are connected to this node.
func (h *Hub) Here() map[string]int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.present)
}

// SetElsewhere sets the number of players at each table who are connected to other nodes.
func (h *Hub) SetElsewhere(players map[string]int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.elsewhere = players
}

// Everyone returns the players who are connected to this node.
func (h *Hub) Everyone() []ledger.PlayerID {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.byPlayer))
}
