package feed

import (
	"sync"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// backlog is how many messages a reader may fall behind before it is dropped.
const backlog = 256

// Outlet is the connection that a reader writes to. Its methods are never called concurrently.
type Outlet interface {
	// Write sends messages in order. It may block on a slow client.
	Write(messages [][]byte) error
	// Close is called once, when the reader is dropped or leaves. The client must then reconnect to get a fresh snapshot.
	Close()
}

// Reader is one connection's queue of outgoing messages. It uses a goroutine only while it has messages to write.
type Reader struct {
	table  string
	player ledger.PlayerID // 0 for staff and onlookers; guarded by the hub's mutex

	mu      sync.Mutex
	outlet  Outlet
	waiting [][]byte
	dropped bool
	// hasWriter is true while some goroutine is responsible for writing the queue, so that no other may start to.
	hasWriter bool
}

// NewReader returns a reader for a table. It receives messages once it has joined a hub, and holds them until
// [Reader.Connect] is called.
func NewReader(table string) *Reader { return &Reader{table: table, hasWriter: true} }

// Connect writes the waiting messages to outlet, and makes it the destination of all later ones. Call it once.
func (r *Reader) Connect(outlet Outlet) {
	r.outlet = outlet
	r.drain()
}

// Gather holds back the reader's messages while work runs, and then writes them together. This lets the news that a command
// causes and the answer to that command share one write.
func (r *Reader) Gather(work func()) {
	if r.claim() {
		defer r.drain()
	}
	work()
}

// Send queues a message for this reader alone. If the queue is full, it drops the reader instead.
func (r *Reader) Send(message []byte) {
	if r.queue(message) {
		go r.flush()
	}
}

// Drop discards the waiting messages and closes the outlet. The reader gets no further messages.
func (r *Reader) Drop() { r.Send(nil) }

// queue adds a message, or drops the reader if message is nil or the queue is full. It returns true if the reader has no
// writer, in which case the caller must arrange for a flush.
func (r *Reader) queue(message []byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if message == nil || len(r.waiting) == backlog {
		r.dropped = true
	}
	if r.dropped {
		r.waiting = nil
	} else {
		r.waiting = append(r.waiting, message)
	}
	return !r.hasWriter
}

func (r *Reader) isDropped() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dropped
}

// isDue reports whether the reader needs a flush: it has messages to write or an outlet to close, and no writer.
func (r *Reader) isDue() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.hasWriter && (r.dropped || len(r.waiting) > 0)
}

func (r *Reader) flush() {
	if r.claim() {
		r.drain()
	}
}

// claim tries to make the caller the reader's writer. If it returns true, the caller must call drain.
func (r *Reader) claim() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	wasFree := !r.hasWriter
	r.hasWriter = true
	return wasFree
}

// drain writes until the queue is empty, and then gives up the writer's role. For a dropped reader it closes the outlet and
// keeps the role forever, so that nothing is written or closed again.
func (r *Reader) drain() {
	for {
		r.mu.Lock()
		messages, dropped := r.waiting, r.dropped
		r.waiting = nil
		r.hasWriter = dropped || len(messages) > 0
		r.mu.Unlock()
		switch {
		case dropped:
			r.outlet.Close()
			return
		case len(messages) == 0:
			return
		}
		if err := r.outlet.Write(messages); err != nil {
			r.Drop()
		}
	}
}
