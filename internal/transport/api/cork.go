package api

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
)

// cork is a connection that can send several writes as one. At a large table, most of the time goes into system calls.
type cork struct {
	net.Conn

	mu sync.Mutex
	// held is nil unless writes are being held back.
	held *bytes.Buffer
	// broken is the error of a write that may have cut a frame in two.
	broken error
}

var corkBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (c *cork) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.broken != nil:
		return 0, c.broken
	case c.held != nil:
		return c.held.Write(data)
	}
	return c.Conn.Write(data)
}

// together sends all that write writes at its end.
func (c *cork) together(write func() error) error {
	held := corkBuffers.Get().(*bytes.Buffer)
	defer corkBuffers.Put(held)
	held.Reset()
	c.mu.Lock()
	c.held = held
	c.mu.Unlock()

	err := write()

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held = nil; err == nil {
		_, err = c.Conn.Write(held.Bytes())
	}
	c.broken = err
	return err
}

// corkingWriter gives the WebSocket library a cork in place of the connection.
type corkingWriter struct {
	http.ResponseWriter

	cork *cork
}

func (w *corkingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	w.cork = &cork{Conn: conn}
	return w.cork, buffers, err
}
