package api

import (
	"context"
	"sync"

	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
)

// longestLane is how many of a client's messages can wait for one table.
const longestLane = 256

// lane carries out one client's messages for one table, or for the lobby, in the order sent. It has a goroutine only while
// messages are waiting.
type lane struct {
	stream *stream
	topic  string
	// table is nil in the lobby's lane.
	table table.Table

	mu sync.Mutex
	// jobs starts with the one that is running.
	jobs []func()
	// reader is nil while the client is not subscribed.
	reader *feed.Reader
}

// add queues a job, and reports false if the lane is full.
func (l *lane) add(job func()) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.jobs) == longestLane {
		return false
	}
	l.jobs = append(l.jobs, job)
	if len(l.jobs) == 1 {
		go l.run(job)
	}
	return true
}

func (l *lane) run(job func()) {
	defer l.stream.closeOnPanic()
	for job != nil {
		job()
		job = l.next()
	}
}

// next removes the job that has just run, and returns the one after it, if any.
func (l *lane) next() func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs = l.jobs[1:]
	if len(l.jobs) == 0 {
		l.jobs = nil
		return nil
	}
	return l.jobs[0]
}

// replaceReader ends the current subscription, if there is one.
func (l *lane) replaceReader(reader *feed.Reader) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.reader != nil {
		l.stream.shared.subscriptions.hub.Leave(l.reader)
	}
	l.reader = reader
}

// subscribe sends a snapshot, also if the client is subscribed already. After a failure the client is not subscribed.
func (l *lane) subscribe(ctx context.Context, e *envelope) {
	reader := l.stream.reader.Subscription(l.topic, resync)
	l.replaceReader(reader)
	reader.Gather(func() {
		if err := l.watch(ctx, reader); err != nil {
			l.replaceReader(nil)
			l.stream.refuse(e, err)
		}
	})
}

func (l *lane) watch(ctx context.Context, reader *feed.Reader) error {
	subscriptions, viewer := l.stream.shared.subscriptions, l.stream.caller.Sender
	if l.table == nil {
		return subscriptions.watchLobby(ctx, reader)
	}
	if err := subscriptions.watchTable(ctx, l.table, viewer, reader); err != nil {
		return err
	}
	return subscriptions.sendOwn(ctx, l.table, viewer, reader)
}

// command needs no subscription. Its answer goes through the stream's first reader, which a resync does not end.
func (l *lane) command(ctx context.Context, e *envelope, message []byte) {
	carryOut := func() {
		answer := l.stream.answerCommand(ctx, l.table, e, withoutTableID(message))
		answer.TableID = l.topic
		l.stream.send(answer)
	}
	l.mu.Lock()
	reader := l.reader
	l.mu.Unlock()
	if reader == nil {
		carryOut()
		return
	}
	reader.Gather(carryOut)
}
