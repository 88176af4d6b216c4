package load

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// A page pings after each pingInterval in which it has had no news, and after busyPingInterval in any case.
const (
	pingInterval     = 3 * time.Second
	busyPingInterval = 15 * time.Second
)

// socket is a guest's WebSocket. Their commands and their pings are written from different goroutines, and so take a lock.
type socket struct {
	*websocket.Conn
	writing sync.Mutex
	hasNews atomic.Bool
}

// send reports whether it could write. A caller can ignore a failure, because the socket's reader then fails too.
func (s *socket) send(message []byte) bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.WriteMessage(websocket.TextMessage, message) == nil
}

// ping sends pings on the schedule of a page, until a write fails. It first waits for the time after. last is when the previous ping
// was sent.
func (s *socket) ping(after time.Duration, last time.Time) {
	time.AfterFunc(after, func() {
		if s.hasNews.Swap(false) && time.Since(last) < busyPingInterval {
			s.ping(pingInterval, last)
		} else if s.send([]byte(`{"type":"ping"}`)) {
			s.ping(pingInterval, time.Now())
		}
	})
}

// read hands each message to handle, until the socket or the run ends. It then closes the socket.
func (s *socket) read(ctx context.Context, pings bool, handle func(message []byte)) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { _ = s.Close() })()
	if pings {
		s.ping(rand.N(pingInterval), time.Now())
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
		if !isOfType(message.Bytes(), "pong") {
			s.hasNews.Store(true)
			handle(withoutTableID(message.Bytes()))
		}
		// A snapshot is far longer than the other messages. Do not keep a buffer that large for every player.
		if message.Cap() > 4096 {
			message = bytes.Buffer{}
		}
	}
}

// withoutTableID cuts the table's id off the front of a message, in place, so that it starts with its type.
func withoutTableID(message []byte) []byte {
	if !bytes.HasPrefix(message, []byte(`{"table_id":`)) {
		return message
	}
	rest := message[max(bytes.IndexByte(message, ','), 0):]
	rest[0] = '{'
	return rest
}

// isOfType looks only at a message's first bytes. Decoding every message would take processor time from the server that is being measured.
func isOfType(message []byte, types ...string) bool {
	rest, _ := bytes.CutPrefix(message, []byte(`{"type":"`))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return slices.Contains(types, string(name))
}
