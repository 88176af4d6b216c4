package feed

import (
	"sync"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// backlog is how many messages a reader may fall behind before it is dropped.
const backlog = 256

// Outlet is where a reader's messages go. Its methods are never called at the same time.
type Outlet interface {
	// Write may wait for the client.
	Write(messages [][]byte) error
	// Close is called once, when the reader has missed a message or has left. It must then start again from the whole table.
	Close()
}

// Reader is one connection's queue of messages. It has a goroutine only while there are some to write.
type Reader struct {
	table  string
	player ledger.PlayerID // 0 for staff and onlookers; guarded by the hub

	mu      sync.Mutex
	outlet  Outlet
	waiting [][]byte
	dropped bool
	// inHand is set while a goroutine is writing, or will be.
	inHand bool
}

// NewReader returns a reader for a table. It gets the table's messages once it has joined a hub, and keeps them until it
// is connected.
func NewReader(table string) *Reader { return &Reader{table: table, inHand: true} }

// Connect writes what is waiting to outlet, and from then on whatever comes.
func (r *Reader) Connect(outlet Outlet) {
	r.outlet = outlet
	r.drain()
}

// Gather holds the messages back while work runs, and then writes them together. A command's news and its answer thus
// cost one write.
func (r *Reader) Gather(work func()) {
	if r.take() {
		defer r.drain()
	}
	work()
}

// Send queues a message, or drops a reader that is too far behind.
func (r *Reader) Send(message []byte) {
	if r.queue(message) {
		go r.flush()
	}
}

// Drop ends the reader's messages.
func (r *Reader) Drop() { r.Send(nil) }

// queue adds a message, or with nil drops the reader. It reports whether the caller must have the reader flushed.
func (r *Reader) queue(message []byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped = r.dropped || message == nil || len(r.waiting) == backlog; r.dropped {
		r.waiting = nil
	} else {
		r.waiting = append(r.waiting, message)
	}
	return !r.inHand
}

func (r *Reader) isDropped() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dropped
}

// isDue reports whether there is something to write that nobody has in hand.
func (r *Reader) isDue() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.inHand && (r.dropped || len(r.waiting) > 0)
}

func (r *Reader) flush() {
	if r.take() {
		r.drain()
	}
}

// take reports whether the caller is now the one who writes, and so must drain.
func (r *Reader) take() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	wasFree := !r.inHand
	r.inHand = true
	return wasFree
}

// drain writes until nothing is waiting. A dropped reader stays in hand for good.
func (r *Reader) drain() {
	for {
		r.mu.Lock()
		messages, dropped := r.waiting, r.dropped
		r.waiting, r.inHand = nil, dropped || len(messages) > 0
		r.mu.Unlock()
		switch {
		case dropped:
			r.outlet.Close()
			return
		case len(messages) == 0:
			return
		case r.outlet.Write(messages) != nil:
			r.Drop()
		}
	}
}
