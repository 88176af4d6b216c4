package feed

import (
	"sync"
	"sync/atomic"
)

const (
	// backlog is how many messages a connection may fall behind before it is closed.
	backlog = 256
	// backlogPerSubscription is added for each further reader that shares the connection.
	backlogPerSubscription = 32
)

// Outlet is the connection that a queue writes to. Its methods are never called concurrently.
type Outlet interface {
	// Write sends messages in order. It may block on a slow client.
	Write(messages []Message) error
	// Close is called once, when the connection's first reader is dropped or leaves. The client must then connect again.
	Close()
}

// Message is an encoded message on its way to one connection.
type Message struct {
	// Table is set if the connection follows several tables, and must say which of them the message is about.
	Table string
	// Text is shared with other connections, and must not be changed.
	Text []byte
}

// queue holds one connection's outgoing messages. It uses a goroutine only while it has messages to write.
type queue struct {
	// mu also guards the flags of the readers that feed this queue.
	mu      sync.Mutex
	outlet  Outlet
	waiting []Message
	// lens holds a [Lens], if the connection has one.
	lens atomic.Value
	// subscriptions counts the open readers besides the first.
	subscriptions int32
	closed        bool
	// hasWriter is true while some goroutine is responsible for writing the queue, so that no other may start to.
	hasWriter bool
}

// add queues a message, or closes the queue if it is full. The caller must hold the lock.
func (q *queue) add(message Message) {
	switch {
	case q.closed:
	case len(q.waiting) >= backlog+backlogPerSubscription*int(q.subscriptions):
		q.close()
	default:
		q.waiting = append(q.waiting, message)
	}
}

// close discards the waiting messages, and has the next writer close the outlet. The caller must hold the lock.
func (q *queue) close() {
	q.closed = true
	q.waiting = nil
}

func (q *queue) flush() {
	if q.claim() {
		q.drain()
	}
}

// claim tries to make the caller the queue's writer. If it returns true, the caller must call drain.
func (q *queue) claim() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	wasFree := !q.hasWriter
	q.hasWriter = true
	return wasFree
}

// drain writes until the queue is empty, and then gives up the writer's role. For a closed queue it closes the outlet and
// keeps the role forever, so that nothing is written or closed again.
func (q *queue) drain() {
	for {
		q.mu.Lock()
		messages, closed := q.waiting, q.closed
		q.waiting = nil
		q.hasWriter = closed || len(messages) > 0
		q.mu.Unlock()
		switch {
		case closed:
			q.outlet.Close()
			return
		case len(messages) == 0:
			return
		}
		if err := q.outlet.Write(messages); err != nil {
			q.mu.Lock()
			q.close()
			q.mu.Unlock()
		}
	}
}
