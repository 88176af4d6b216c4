package feed

import "github.com/sabot-games/sabot/internal/core/ledger"

// These two topics are followed like tables. No table's id can start with a slash.
const (
	// Lobby has the changes of the lobby.
	Lobby = "/lobby"
	// NoTable has no news of its own. It is the topic of a connection's first reader if other readers bring the tables.
	NoTable = "/"
)

// Reader follows one table or other topic for one connection.
//
// Every connection has a first reader, which also gets the player's news from elsewhere, such as a new balance. Dropping that
// reader closes the connection. [Reader.Subscription] adds further readers, each of which can be dropped on its own.
type Reader struct {
	topic string
	queue *queue
	// farewell is the last message of a subscription that is dropped. It is nil in a first reader.
	farewell []byte

	// These three are guarded by the hub's mutex. Player is 0 for staff and onlookers, and position is among the topic's readers.
	player    ledger.PlayerID
	position  int
	hasJoined bool
	// These two are guarded by the queue's mutex.
	ended, gathering bool
}

// NewReader returns the first reader of a connection. It receives messages once it has joined a hub, and holds them until
// [Reader.Connect] is called.
func NewReader(topic string) *Reader { return &Reader{topic: topic, queue: &queue{hasWriter: true}} }

// Subscription returns another reader for the same connection. If it is dropped, it sends farewell and then nothing more.
func (r *Reader) Subscription(topic string, farewell []byte) *Reader {
	r.queue.mu.Lock()
	defer r.queue.mu.Unlock()
	r.queue.subscriptions++
	return &Reader{topic: topic, queue: r.queue, farewell: farewell}
}

// Connect writes the waiting messages to outlet, and makes it the destination of all later ones. Call it once, on the first reader.
func (r *Reader) Connect(outlet Outlet) {
	r.queue.outlet = outlet
	r.queue.drain()
}

// Gather keeps this reader's messages from starting a write while work runs, and then writes them together. This lets the news
// that a command causes and the answer to that command share one write. The connection's other readers are not held up.
func (r *Reader) Gather(work func()) {
	r.setGathering(true)
	defer r.queue.flush()
	defer r.setGathering(false)
	work()
}

func (r *Reader) setGathering(gathering bool) {
	r.queue.mu.Lock()
	defer r.queue.mu.Unlock()
	r.gathering = gathering
}

// Send queues a message for this reader alone. If the queue is full, it closes the connection instead.
func (r *Reader) Send(message []byte) {
	if lens := r.lens(); lens != nil && message != nil {
		if message = lens.See(r.topic, Note{Here: message}); message == nil {
			return
		}
	}
	if r.offer(message) {
		go r.queue.flush()
	}
}

// Drop ends the reader, and tells its client to start again from a snapshot.
func (r *Reader) Drop() { r.Send(nil) }

func (r *Reader) isFirst() bool { return r.farewell == nil }

// offer queues a message, or drops the reader if message is nil. If it returns true, the caller must arrange for a flush.
func (r *Reader) offer(message []byte) bool {
	q := r.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case r.ended:
		return false
	case message != nil:
		q.add(r.labelled(message))
		return !q.hasWriter && (!r.gathering || q.closed)
	case r.isFirst():
		q.close()
	default:
		q.add(r.labelled(r.farewell))
		r.endSubscription()
	}
	return !q.hasWriter
}

func (r *Reader) labelled(message []byte) Message {
	if r.isFirst() || r.topic == Lobby {
		return Message{Text: message}
	}
	return Message{Table: r.topic, Text: message}
}

// leave ends a reader that its connection no longer wants. A subscription ends without its farewell.
func (r *Reader) leave() {
	if r.isFirst() {
		r.Drop()
		return
	}
	r.queue.mu.Lock()
	defer r.queue.mu.Unlock()
	r.endSubscription()
}

// endSubscription must be called with the queue's lock held.
func (r *Reader) endSubscription() {
	if !r.ended {
		r.ended = true
		r.queue.subscriptions--
	}
}

func (r *Reader) hasEnded() bool {
	r.queue.mu.Lock()
	defer r.queue.mu.Unlock()
	return r.ended || r.queue.closed
}
