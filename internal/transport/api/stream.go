package api

import (
	"context"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// mostFloodedMessages is how many messages in a row can be over the rate limit before the connection is closed.
const mostFloodedMessages = 200

// protocol is what differs between the two stream routes. It is [oneTable] or [*manyTables].
type protocol interface {
	// start sends the first messages for the stream's caller. It is called again if an onlooker signs in.
	start(ctx context.Context, st *stream) error
	// handle takes every message from the client but pings and sign-ins.
	handle(ctx context.Context, st *stream, e *envelope, message []byte)
	end(st *stream)
}

// stream is one client's WebSocket. It signs the client in, limits their messages, and answers pings. The rest is up to its
// protocol.
type stream struct {
	shared   *streams
	protocol protocol
	// reader is the connection's first reader.
	reader *feed.Reader
	// caller changes only with the client's first message.
	caller caller
	// These two stop counting the socket against the caller's limit and the server's.
	releaseCallerSocket, releaseServerSocket func()
	// received counts the client's messages.
	received int
	// flooded counts the messages in a row that were over the rate limit.
	flooded int
	// awaitsToken is set if the client has asked, with "?auth=message", to be sent nothing until its first message signs it in.
	awaitsToken bool
	// lacksToken makes the socket close with the reason "bad_token".
	lacksToken atomic.Bool
}

// run moves messages both ways, until the client goes or the stream is closed.
//
// Keep this function's stack frame small, because every idle stream waits in it. Go shrinks a goroutine's stack from 8 KiB to 4 KiB
// only while less than about 1,250 bytes of it are in use. The WebSocket and network libraries already use most of those bytes.
// After a change here, check KiB/player in `make scale SCALE=Crowd`.
func (st *stream) run(client *socket) {
	defer st.end()
	st.reader.Connect(client)
	for {
		content, err := client.next()
		if err != nil {
			return
		}
		if err := st.serve(content); err != nil {
			return
		}
	}
}

// serve reads one message and answers it. It cuts an oversized one to largestMessage+1 bytes, which is enough to refuse it.
func (st *stream) serve(content io.Reader) error {
	message, err := io.ReadAll(io.LimitReader(content, largestMessage+1))
	if err != nil {
		return err
	}
	e := envelopeOf(message)
	st.reader.Gather(func() { st.receive(st.shared.running, &e, message) })
	return nil
}

func (st *stream) send(message wire.Message) { st.reader.Send(message.Encode()) }

// close closes the socket, and tells the client to connect again. It can be called from any goroutine.
func (st *stream) close() { st.reader.Drop() }

// closeForToken closes the socket, and tells the client that connecting again with the same token is useless.
func (st *stream) closeForToken() {
	st.lacksToken.Store(true)
	st.close()
}

// end releases everything that the stream holds.
func (st *stream) end() {
	st.shared.signedIn.remove(st)
	st.shared.subscriptions.hub.Leave(st.reader)
	st.protocol.end(st)
	st.releaseCallerSocket()
	st.releaseServerSocket()
}

// start starts the protocol for the current caller, and has their token checked from then on.
func (st *stream) start(ctx context.Context) error {
	st.shared.signedIn.add(st, st.caller)
	var err error
	if st.caller.lens, err = st.shared.lenses.For(ctx, st.caller.Holder); err != nil {
		return err
	}
	st.reader.LookThrough(st.caller.lens)
	return st.protocol.start(ctx, st)
}

// closeOnPanic is deferred, so that a bug closes only this connection. net/http does the same for a request.
func (st *stream) closeOnPanic() {
	if cause := recover(); cause != nil {
		st.shared.log.Error("a stream failed", "panic", cause, "stack", string(debug.Stack()))
		st.close()
	}
}

// receive handles one message. The next is read only afterwards.
func (st *stream) receive(ctx context.Context, e *envelope, message []byte) {
	defer st.closeOnPanic()
	st.received++
	e.arrived = time.Now()
	if st.awaitsToken && st.received == 1 {
		st.signInOrClose(ctx, e.Token)
		return
	}
	if err := st.admit(e, message); err != nil {
		st.refuse(e, err)
		return
	}
	st.caller.noteIn(st.shared.sessions, e.Type != "ping" && !e.isAboutSubscription())
	switch {
	case e.Type == "ping":
		st.send(wire.Message{Type: "pong", Pong: store.Now()})
	case e.isSignIn():
		if err := st.signIn(ctx, e.Token); isUnknownTable(err) {
			// The stream has been following the table as an onlooker.
			st.close()
		} else if err != nil {
			st.refuse(e, err)
		}
	default:
		st.protocol.handle(ctx, st, e, message)
	}
}

// refuse answers a message with a problem.
func (st *stream) refuse(e *envelope, err error) {
	st.send(wire.Message{Type: "answer", TableID: e.TableID, Answer: &wire.Answer{ID: e.ID, Problem: st.shared.problems.of(err)}})
}

// admit checks a message against the rate limit and the size limit.
func (st *stream) admit(e *envelope, message []byte) error {
	if err := st.shared.limits.admit(st.caller, !e.isAboutSubscription()); err != nil {
		st.flooded++
		if st.flooded > mostFloodedMessages {
			st.close()
		}
		return err
	}
	st.flooded = 0
	if len(message) > largestMessage {
		return tooLarge()
	}
	return nil
}
