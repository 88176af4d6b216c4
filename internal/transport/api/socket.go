package api

import (
	"bytes"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// pingInterval is how long a client can be quiet before it is pinged.
	pingInterval = 25 * time.Second
	// silenceLimit is how long a client may send nothing, not even the answer to a ping.
	silenceLimit = 60 * time.Second
	writeLimit   = 10 * time.Second
	// largestSkipped is the largest oversized message that is refused and skipped. A larger one ends the connection.
	largestSkipped = 1 << 20
	roomForTableID = 64
)

var upgrader = websocket.Upgrader{
	ReadBufferSize:  512,
	Subprotocols:    []string{"sabot"},
	WriteBufferPool: &sync.Pool{},
	// refuseCrossSite has checked the origin already, in a way that also works behind a proxy.
	CheckOrigin: func(*http.Request) bool { return true },
	Error: func(w http.ResponseWriter, _ *http.Request, status int, _ error) {
		writeProblem(w, wire.NewProblem(status, "malformed", "This route takes only a WebSocket handshake."))
	},
}

// socket reads and writes the frames of a WebSocket, and keeps it alive with pings. It is a [feed.Outlet].
type socket struct {
	conn *websocket.Conn
	// network is the connection underneath conn.
	network *coalescingConn
	pings   *time.Timer
	// lacksToken is set when the socket is closed because it has no valid token.
	lacksToken *atomic.Bool
}

// upgrade turns a request into a WebSocket. If that fails, it has answered the request and returns nil.
func upgrade(w http.ResponseWriter, r *http.Request, lacksToken *atomic.Bool) *socket {
	writer := &coalescingWriter{ResponseWriter: w}
	conn, err := upgrader.Upgrade(writer, r, nil)
	if err != nil {
		return nil
	}
	conn.SetReadLimit(largestSkipped)
	s := &socket{conn: conn, network: writer.conn, lacksToken: lacksToken}
	conn.SetPongHandler(func(string) error { return s.extendDeadline() })
	// ping reads s.pings, so the timer gets its real interval only after that field is set.
	s.pings = time.AfterFunc(time.Hour, s.ping)
	s.pings.Reset(pingInterval)
	return s
}

func (s *socket) ping() {
	if s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeLimit)) == nil {
		s.pings.Reset(pingInterval)
	}
}

func (s *socket) extendDeadline() error { return s.conn.SetReadDeadline(time.Now().Add(silenceLimit)) }

// next waits for the client's next message. It returns an error once the connection has ended.
func (s *socket) next() (io.Reader, error) {
	if err := s.extendDeadline(); err != nil {
		return nil, err
	}
	s.pings.Reset(pingInterval)
	_, content, err := s.conn.NextReader()
	return content, err
}

func (s *socket) Write(messages []feed.Message) error {
	return s.network.coalesce(time.Now().Add(writeLimit), func() error {
		for _, message := range messages {
			if err := s.writeFrame(message); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *socket) writeFrame(message feed.Message) error {
	if message.Table == "" {
		return s.conn.WriteMessage(websocket.TextMessage, message.Text)
	}
	scratch := writeBuffers.Get().(*bytes.Buffer)
	defer writeBuffers.Put(scratch)
	scratch.Reset()
	scratch.Grow(len(message.Text) + roomForTableID)
	return s.conn.WriteMessage(websocket.TextMessage, wire.AppendWithTable(scratch.AvailableBuffer(), message.Table, message.Text))
}

// Close sends the client the reason, and closes the connection. That also ends [socket.next].
func (s *socket) Close() {
	s.pings.Stop()
	reason := websocket.FormatCloseMessage(websocket.CloseTryAgainLater, "resynchronise: connect again")
	if s.lacksToken.Load() {
		reason = websocket.FormatCloseMessage(websocket.ClosePolicyViolation, "bad_token")
	}
	_ = s.conn.WriteControl(websocket.CloseMessage, reason, time.Now().Add(writeLimit)) // The client may have gone.
	_ = s.conn.Close()
}
