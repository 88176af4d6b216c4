package api

import (
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	pingInterval = 25 * time.Second
	// silenceLimit is how long a client may send nothing, not even the answer to a ping.
	silenceLimit = 60 * time.Second
	writeLimit   = 10 * time.Second
	// largestSkipped is the largest oversized message that is refused and skipped. A larger one ends the connection.
	largestSkipped = 1 << 20
)

var upgrader = websocket.Upgrader{
	ReadBufferSize:  512,
	Subprotocols:    []string{"sabot"},
	WriteBufferPool: &sync.Pool{},
	// refuseCrossSite has judged the request, by rules that also hold behind a proxy.
	CheckOrigin: func(*http.Request) bool { return true },
	Error: func(w http.ResponseWriter, _ *http.Request, status int, _ error) {
		writeProblem(w, wire.NewProblem(status, "malformed", "This route takes only a WebSocket handshake."))
	},
}

// socket is a client's WebSocket, and the [feed.Outlet] of its reader.
type socket struct {
	conn  *websocket.Conn
	cork  *cork
	pings *time.Timer
	// lacksToken is set when the socket is closed because it has no valid token.
	lacksToken *atomic.Bool
}

// upgrade returns nil if it has refused the request.
func upgrade(w http.ResponseWriter, r *http.Request, lacksToken *atomic.Bool) *socket {
	corking := &corkingWriter{ResponseWriter: w}
	conn, err := upgrader.Upgrade(corking, r, nil)
	if err != nil {
		return nil
	}
	conn.SetReadLimit(largestSkipped)
	s := &socket{conn: conn, cork: corking.cork, lacksToken: lacksToken}
	s.pings = time.AfterFunc(time.Hour, s.ping)
	// Starting it only now lets it see its own field.
	s.pings.Reset(pingInterval)
	return s
}

func (s *socket) ping() {
	if s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeLimit)) == nil {
		s.pings.Reset(pingInterval)
	}
}

// messages yields what the client sends. Of an oversized message, it yields just enough to know that it is one.
func (s *socket) messages(yield func([]byte) bool) {
	stillThere := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(silenceLimit)) }
	s.conn.SetPongHandler(stillThere)
	for stillThere("") == nil {
		_, content, err := s.conn.NextReader()
		if err != nil {
			return
		}
		if message, err := io.ReadAll(io.LimitReader(content, largestMessage+1)); err != nil || !yield(message) {
			return
		}
	}
}

func (s *socket) Write(messages [][]byte) error {
	if err := s.conn.SetWriteDeadline(time.Now().Add(writeLimit)); err != nil {
		return err
	}
	return s.cork.together(func() error {
		for _, message := range messages {
			if err := s.conn.WriteMessage(websocket.TextMessage, message); err != nil {
				return err
			}
		}
		return nil
	})
}

// Close ends the reading too.
func (s *socket) Close() {
	s.pings.Stop()
	farewell := websocket.FormatCloseMessage(websocket.CloseTryAgainLater, "resynchronise: connect again")
	if s.lacksToken.Load() {
		farewell = websocket.FormatCloseMessage(websocket.ClosePolicyViolation, "bad_token")
	}
	_ = s.conn.WriteControl(websocket.CloseMessage, farewell, time.Now().Add(writeLimit)) // The client may have gone.
	_ = s.conn.Close()
}
