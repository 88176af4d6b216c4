package feed

import (
	"encoding/json"
	"runtime"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// wakesAtOnce is how many readers are set writing before other goroutines get a turn.
const wakesAtOnce = 16

// News is some notes from one table, in order. Without a table, every reader of a player is elsewhere.
type News struct {
	Table string `json:"table,omitempty"`
	// Fence is that of the table's lease, or 0 for news that does not come from the game. A table's news is ignored once
	// there has been some with a higher fence, since it comes from an owner that has been replaced.
	Fence int64  `json:"fence,omitempty"`
	Notes []Note `json:"notes"`
	// Spread is the time over which the writes may be spread. Meanwhile the news goes along with any other that a reader gets.
	Spread time.Duration `json:"spread,omitempty"`
}

// Note is a message for one player or, without one, for everyone at the table.
type Note struct {
	Player ledger.PlayerID `json:"player,omitempty"`
	// Here is for readers at the table, and Elsewhere for the player's other readers. Either can be missing.
	Here      json.RawMessage `json:"here,omitempty"`
	Elsewhere json.RawMessage `json:"elsewhere,omitempty"`
	// Drop makes the player's readers start again, wherever they are, or else all those at the table.
	Drop bool `json:"drop,omitempty"`
}

// ToTable returns the news of one message for everyone at a table.
func ToTable(table string, message []byte) News {
	return News{Table: table, Notes: []Note{{Here: message}}}
}

// Send delivers news here, and on every other node.
func (h *Hub) Send(news News) {
	if len(news.Notes) == 0 {
		return
	}
	if h.Relay != nil {
		h.Relay(news)
	}
	h.Deliver(news)
}

// Deliver queues news for this node's readers. All of it is queued before any is written, so that each needs one write.
func (h *Hub) Deliver(news News) {
	idle := map[*Reader]struct{}{}
	queue := func(r *Reader, message []byte) {
		if r.queue(message) {
			idle[r] = struct{}{}
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if news.Fence != 0 && news.Fence < h.fences[news.Table] {
		return
	}
	h.fences[news.Table] = max(h.fences[news.Table], news.Fence)
	for _, note := range news.Notes {
		readers := h.byPlayer[note.Player]
		if note.Player == 0 {
			readers = h.byTable[news.Table]
		}
		for r := range readers {
			switch isHere := r.table == news.Table; {
			case note.Drop:
				queue(r, nil)
			case isHere && note.Here != nil:
				queue(r, note.Here)
			case !isHere && note.Elsewhere != nil:
				queue(r, note.Elsewhere)
			}
		}
	}
	if len(idle) > 0 {
		go wake(idle, news.Spread)
	}
}

// wake sets readers writing a few at a time. Ten thousand at once would stand in line before every bet that comes meanwhile.
func wake(readers map[*Reader]struct{}, spread time.Duration) {
	began, woken := time.Now(), 0
	for r := range readers {
		if r.isDue() {
			go r.flush()
		}
		if woken++; woken%wakesAtOnce == 0 {
			time.Sleep(spread*time.Duration(woken)/time.Duration(len(readers)) - time.Since(began))
			runtime.Gosched()
		}
	}
}

// DropAll makes this node's readers at a table start again.
func (h *Hub) DropAll(table string) { h.Deliver(News{Table: table, Notes: []Note{{Drop: true}}}) }
