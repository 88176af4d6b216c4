package server

import (
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/wire"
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
	ReadBufferSize:  1024,
	Subprotocols:    []string{"sabot"},
	WriteBufferPool: &sync.Pool{},
	// refuseCrossSite has judged the request, by rules that also hold behind a proxy.
	CheckOrigin: func(*http.Request) bool { return true },
	Error: func(w http.ResponseWriter, _ *http.Request, status int, _ error) {
		writeProblem(w, wire.NewProblem(status, "malformed", "This route takes only a WebSocket handshake."))
	},
}

// carry upgrades the request, and moves messages both ways until the client goes or the reader is dropped.
// Of an oversized message, hear gets just enough to know that it is one.
func carry(w http.ResponseWriter, r *http.Request, reader *feed.Reader, hear func([]byte)) {
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	var writing sync.WaitGroup
	writing.Go(func() { write(socket, reader) })
	defer writing.Wait()
	defer reader.Drop()

	stillThere := func(string) error { return socket.SetReadDeadline(time.Now().Add(silenceLimit)) }
	socket.SetPongHandler(stillThere)
	socket.SetReadLimit(largestSkipped)
	for stillThere("") == nil {
		_, content, err := socket.NextReader()
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(content, largestMessage+1))
		if err != nil {
			return
		}
		hear(message)
	}
}

// write closes the socket when it ends, which ends the reading too.
func write(socket *websocket.Conn, reader *feed.Reader) {
	defer socket.Close()
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	send := func(kind int, data []byte) bool {
		return socket.SetWriteDeadline(time.Now().Add(writeLimit)) == nil && socket.WriteMessage(kind, data) == nil
	}
	for open := true; open; {
		select {
		case message := <-reader.Messages():
			open = send(websocket.TextMessage, message)
		case <-pings.C:
			open = send(websocket.PingMessage, nil)
		case <-reader.Dropped():
			send(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseTryAgainLater, "resynchronise: connect again"))
			return
		}
	}
}
