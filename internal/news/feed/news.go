package feed

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// News is a list of notes that are delivered together and in order.
type News struct {
	// Table is the table that the news comes from. If it is empty, as for a deposit, every connection gets [Note.Elsewhere].
	Table string `json:"table,omitempty"`
	// Fence is the fencing token of the table's lease, which rises each time another node takes the table over. News with a
	// lower fence than one already seen comes from a replaced owner, and is ignored. A fence of 0 is never ignored, and
	// is for news that does not come from the game, such as chat.
	Fence int64  `json:"fence,omitempty"`
	Notes []Note `json:"notes"`
	// Spread lets the writes to the readers be spread over this long, for news that is not urgent. If a reader is written to
	// for another reason in that time, this news goes out with that write.
	Spread time.Duration `json:"spread,omitempty"`
}

// Note is a message for one player or, if Player is 0, for everyone at the table.
type Note struct {
	Player ledger.PlayerID `json:"player,omitempty"`
	// Here goes to the readers at the news's table, and Elsewhere to the player's connections that do not follow that table.
	// Either can be nil.
	Here      json.RawMessage `json:"here,omitempty"`
	Elsewhere json.RawMessage `json:"elsewhere,omitempty"`
	// Drop drops the readers instead, so that their clients ask for a fresh snapshot and balance. It applies to the readers at the
	// table, and also closes the player's connections that have none there.
	Drop bool `json:"drop,omitempty"`
	// Speaker is the operator of the player who has written a chat message. A [Lens] decides by it who gets the message.
	Speaker string `json:"speaker,omitempty"`
}

// ToTable returns news that consists of one message for everyone at a table.
func ToTable(table string, message []byte) News {
	return News{Table: table, Notes: []Note{{Here: message}}}
}

// Send delivers news to the readers on this node and on every other node.
func (h *Hub) Send(news News) {
	if len(news.Notes) == 0 {
		return
	}
	if h.Relay != nil {
		h.Relay(news)
	}
	h.Deliver(news)
}

// Deliver delivers news to the readers on this node only. It queues all notes before it starts any writing, so that a
// reader normally gets them in one write.
func (h *Hub) Deliver(news News) {
	var idle []*queue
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
		seen := sights{topic: news.Table, note: note}
		for _, r := range readers {
			if message, isFor := seen.messageFor(r, readers); isFor && r.offer(message) {
				idle = append(idle, r.queue)
			}
		}
	}
	if len(idle) > 0 {
		go wake(idle, news.Spread)
	}
}

// messageFor returns what one of a note's readers gets, which is nil if the note drops it. It reports false if it gets nothing.
func (s *sights) messageFor(r *Reader, readers []*Reader) (message []byte, isFor bool) {
	switch {
	case s.note.Drop && (r.topic == s.topic || r.isFirst() && readerAt(s.topic, r.queue, readers) == nil):
		return nil, true
	case r.topic == s.topic && s.note.Here != nil:
		message = s.of(r)
	case s.note.Elsewhere != nil && r.isFirst() && !isLive(readerAt(s.topic, r.queue, readers)):
		message = s.note.Elsewhere
	}
	return message, message != nil
}

// readerAt returns the one of a player's readers that follows a table for a connection, or nil. It may have been dropped.
func readerAt(table string, connection *queue, readers []*Reader) *Reader {
	for _, r := range readers {
		if r.queue == connection && r.topic == table {
			return r
		}
	}
	return nil
}

func isLive(r *Reader) bool { return r != nil && !r.hasEnded() }

// DropAll drops this node's readers at a table, so that their clients ask for a fresh snapshot.
func (h *Hub) DropAll(table string) { h.Deliver(News{Table: table, Notes: []Note{{Drop: true}}}) }
