// Package feed carries encoded messages to those who watch a table. Sending never waits for a reader.
package feed

import (
	"sync"

	"github.com/sabot-games/sabot/internal/ledger"
)

// backlog is how many messages a reader may fall behind before it is dropped.
const backlog = 256

// Reader is one connection's queue of messages.
type Reader struct {
	table    string
	player   ledger.PlayerID // 0 for staff and onlookers; guarded by the hub
	messages chan []byte
	dropped  chan struct{}
	drop     sync.Once
}

// NewReader returns a reader for a table. It gets the table's messages once it has joined a hub.
func NewReader(table string) *Reader {
	return &Reader{table: table, messages: make(chan []byte, backlog), dropped: make(chan struct{})}
}

// Messages delivers the messages in the order in which they were sent.
func (r *Reader) Messages() <-chan []byte { return r.messages }

// Dropped is closed when the reader has missed a message or has left. It must then start again from the whole table.
func (r *Reader) Dropped() <-chan struct{} { return r.dropped }

// Send queues a message, or drops a reader that is too far behind.
func (r *Reader) Send(message []byte) {
	if r.isDropped() {
		return
	}
	select {
	case r.messages <- message:
	default:
		r.Drop()
	}
}

// Drop ends the reader's messages.
func (r *Reader) Drop() { r.drop.Do(func() { close(r.dropped) }) }

func (r *Reader) isDropped() bool {
	select {
	case <-r.dropped:
		return true
	default:
		return false
	}
}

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
	mu       sync.RWMutex
	byTable  groups[string]
	byPlayer groups[ledger.PlayerID]
	// present counts a table's players, each once however many readers they have there.
	present map[string]int
}

// NewHub returns a hub without readers.
func NewHub() *Hub {
	return &Hub{byTable: groups[string]{}, byPlayer: groups[ledger.PlayerID]{}, present: map[string]int{}}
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

// Players returns the number of players who are connected to a table.
func (h *Hub) Players(table string) int {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.present[table]
}

// Broadcast sends one message to everyone at a table.
func (h *Hub) Broadcast(table string, message []byte) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for r := range h.byTable[table] {
		r.Send(message)
	}
}

// Tell sends each of a player's readers the message for the table that it reads, unless that is nil.
func (h *Hub) Tell(player ledger.PlayerID, messageAt func(table string) []byte) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for r := range h.byPlayer[player] {
		if message := messageAt(r.table); message != nil {
			r.Send(message)
		}
	}
}

// DropAll makes everyone at a table start again.
func (h *Hub) DropAll(table string) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for r := range h.byTable[table] {
		r.Drop()
	}
}

// Drop makes one player start again at a table.
func (h *Hub) Drop(table string, player ledger.PlayerID) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for r := range h.byPlayer[player] {
		if r.table == table {
			r.Drop()
		}
	}
}
