package api

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
	"time"
)

// coalescingConn is a connection that can combine several writes into one system call. At a large table, those calls take
// most of the time that is spent on sending.
type coalescingConn struct {
	net.Conn

	mu sync.Mutex
	// held is nil unless writes are being held back.
	held *bytes.Buffer
	// broken is the error of a failed combined write. That may have sent half a frame, so every later write fails too.
	broken error
}

var writeBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (c *coalescingConn) Write(data []byte) (int, error) {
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

// SetWriteDeadline does nothing while writes are held back, since [coalescingConn.coalesce] sets the deadline for all of them.
func (c *coalescingConn) SetWriteDeadline(deadline time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held != nil {
		return nil
	}
	return c.Conn.SetWriteDeadline(deadline)
}

// coalesce calls write, holds back everything that is written meanwhile, and then sends it in one piece.
func (c *coalescingConn) coalesce(deadline time.Time, write func() error) error {
	held := writeBuffers.Get().(*bytes.Buffer)
	defer writeBuffers.Put(held)
	held.Reset()
	c.mu.Lock()
	c.held = held
	c.mu.Unlock()

	err := write()

	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = nil
	if err == nil {
		err = c.Conn.SetWriteDeadline(deadline)
	}
	if err == nil {
		_, err = c.Conn.Write(held.Bytes())
	}
	c.broken = err
	return err
}

// coalescingWriter wraps the connection in a [coalescingConn] when the WebSocket library takes it over.
type coalescingWriter struct {
	http.ResponseWriter

	conn *coalescingConn
}

func (w *coalescingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	w.conn = &coalescingConn{Conn: conn}
	return w.conn, buffers, err
}
