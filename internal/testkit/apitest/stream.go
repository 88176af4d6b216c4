package apitest

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// patience is the longest that a test waits for a message. Its only job is to fail a test that would hang.
const patience = 30 * time.Second

// Stream is an open WebSocket.
type Stream struct {
	t      testing.TB
	Socket *websocket.Conn
}

// TryStream opens a table's stream, or returns nil and the response that refused it.
func (c Client) TryStream(table string) (*Stream, Response) {
	c.T.Helper()
	return c.dial("/tables/" + table + "/stream")
}

func (c Client) dial(path string) (*Stream, Response) {
	c.T.Helper()
	address := "ws" + strings.TrimPrefix(c.URL, "http") + "/api/v1" + path + c.query
	socket, response, err := websocket.DefaultDialer.DialContext(c.T.Context(), address, c.headers())
	if response == nil {
		c.T.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		body, _ := io.ReadAll(response.Body)
		return nil, Response{t: c.T, Status: response.StatusCode, Header: response.Header, Body: body}
	}
	c.T.Cleanup(func() { _ = socket.Close() })
	return &Stream{t: c.T, Socket: socket}, Response{t: c.T, Status: response.StatusCode}
}

// Stream opens a table's stream. A refusal fails the test.
func (c Client) Stream(table string) *Stream {
	c.T.Helper()
	return c.mustDial("/tables/" + table + "/stream")
}

// SharedStream opens the stream for the lobby and any number of tables. A refusal fails the test.
func (c Client) SharedStream() *Stream {
	c.T.Helper()
	return c.mustDial("/stream")
}

func (c Client) mustDial(path string) *Stream {
	c.T.Helper()
	stream, refused := c.dial(path)
	if stream == nil {
		c.T.Fatalf("the stream was refused: %d %s", refused.Status, refused.Body)
	}
	return stream
}

// Send sends a string as it is, and anything else as JSON.
func (s *Stream) Send(message any) {
	s.t.Helper()
	if err := s.Socket.WriteMessage(websocket.TextMessage, encode(s.t, message)); err != nil {
		s.t.Fatal(err)
	}
}

// Read returns the next message.
func (s *Stream) Read() (message wire.Message, err error) {
	if err := s.Socket.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return message, err
	}
	err = s.Socket.ReadJSON(&message)
	return message, err
}

// Until reads messages until one is wanted, and returns it.
func (s *Stream) Until(wanted func(wire.Message) bool) wire.Message {
	s.t.Helper()
	for {
		message, err := s.Read()
		if err != nil {
			s.t.Fatal(err)
		}
		if wanted(message) {
			return message
		}
	}
}

// Next reads messages until one has that type, and returns it.
func (s *Stream) Next(kind string) wire.Message {
	s.t.Helper()
	return s.Until(func(m wire.Message) bool { return m.Type == kind })
}

// Phase skips messages until the table is in that phase, and returns its status.
func (s *Stream) Phase(phase string) (status wire.Status) {
	s.t.Helper()
	s.Until(func(m wire.Message) bool {
		switch {
		case m.Table != nil:
			status = m.Table.Status
		case m.Update != nil:
			status = m.Update.Status
		}
		return status.Phase == phase
	})
	return status
}
