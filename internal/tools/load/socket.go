package load

import (
	"bytes"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// pingInterval is that of the pages.
const pingInterval = 3 * time.Second

// socket is a stream to which both a player and their pings write.
type socket struct {
	*websocket.Conn
	writing sync.Mutex
}

// send ignores a failure, because the socket's reader then fails too.
func (s *socket) send(message []byte) {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.WriteMessage(websocket.TextMessage, message)
}

// ping sends a ping after a wait, and then at each interval until the socket fails.
func (s *socket) ping(after time.Duration) {
	time.AfterFunc(after, func() {
		s.writing.Lock()
		defer s.writing.Unlock()
		if s.WriteMessage(websocket.TextMessage, []byte(`{"type":"ping"}`)) == nil {
			s.ping(pingInterval)
		}
	})
}

// follow hands each message of a socket to handle, until the socket or the run ends. It then closes the socket.
func (r *run) follow(ctx context.Context, s *socket, handle func(message []byte)) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	if !r.NoPings {
		s.ping(rand.N(pingInterval))
	}
	var message bytes.Buffer
	for {
		_, content, err := s.NextReader()
		if err != nil {
			return
		}
		message.Reset()
		if _, err := message.ReadFrom(content); err != nil {
			return
		}
		handle(message.Bytes())
		// The first message, a snapshot, is far longer than the others. Do not keep a buffer that large for every player.
		if message.Cap() > 4096 {
			message = bytes.Buffer{}
		}
	}
}
