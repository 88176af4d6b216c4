// Package feed carries encoded messages to those who watch a table. Sending never waits for a reader.
package feed

import (
	"maps"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// groups has a set of readers for each key, and no empty set.
type groups[Key comparable] map[Key]map[*Reader]struct{}

func (g groups[Key]) add(key Key, r *Reader) {
	if g[key] == nil {
		g[key] = map[*Reader]struct{}{}
	}
	g[key][r] = struct{}{}
}

func (g groups[Key]) remove(key Key, r *Reader) {
	if delete(g[key], r); len(g[key]) == 0 {
		delete(g, key)
	}
}

// Hub knows every reader, by table and by player.
type Hub struct {
	// Relay takes news to the other nodes, if there are any. It is set before the hub is used, and must not wait.
	Relay    func(News)
	mu       sync.Mutex
	byTable  groups[string]
	byPlayer groups[ledger.PlayerID]
	// present counts a table's players, each once however many readers they have there.
	present, elsewhere map[string]int
	fences             map[string]int64
}

// NewHub returns a hub without readers.
func NewHub() *Hub {
	return &Hub{byTable: groups[string]{}, byPlayer: groups[ledger.PlayerID]{}, present: map[string]int{}, fences: map[string]int64{}}
}

// Join starts a reader's messages, with those of a player unless player is 0. A reader can join again as someone else.
func (h *Hub) Join(r *Reader, player ledger.PlayerID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(r)
	if r.isDropped() {
		return
	}
	h.byTable.add(r.table, r)
	if r.player = player; player != 0 {
		if !h.isAt(player, r.table) {
			h.present[r.table]++
		}
		h.byPlayer.add(player, r)
	}
}

// Welcome joins a reader, and sends it the whole table. No news may be delivered for that table meanwhile.
func (h *Hub) Welcome(r *Reader, player ledger.PlayerID, message []byte) {
	r.Send(message)
	h.Join(r, player)
}

// Leave drops a reader for good.
func (h *Hub) Leave(r *Reader) {
	r.Drop()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.remove(r)
}

func (h *Hub) remove(r *Reader) {
	h.byTable.remove(r.table, r)
	if r.player != 0 {
		h.byPlayer.remove(r.player, r)
		if !h.isAt(r.player, r.table) {
			h.present[r.table]--
		}
		r.player = 0
	}
}

func (h *Hub) isAt(player ledger.PlayerID, table string) bool {
	for r := range h.byPlayer[player] {
		if r.table == table {
			return true
		}
	}
	return false
}

// Players returns the number of players who are connected to a table. One who is there through two nodes counts twice.
func (h *Hub) Players(table string) int { return h.PlayersWith(table, 0) }

// PlayersWith returns what that number will be when a player has joined.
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

// SetElsewhere notes those of the other nodes.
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
