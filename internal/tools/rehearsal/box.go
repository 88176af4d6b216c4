package rehearsal

import (
	"fmt"
	"io"
	"net"
	"sync"
	"time"
)

// Box stands in for a serial-to-TCP box. It passes the bytes that are written to it on to whoever has connected last.
type Box struct {
	listener net.Listener

	mu     sync.Mutex
	client net.Conn
}

// NewBox accepts connections until [Box.Close], and writes a line to notices for each.
func NewBox(listener net.Listener, notices io.Writer) *Box {
	b := &Box{listener: listener}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			b.replace(client)
			_, _ = fmt.Fprintln(notices, "The server has connected.")
		}
	}()
	return b
}

func (b *Box) replace(client net.Conn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.client != nil {
		_ = b.client.Close()
	}
	b.client = client
}

// Write sends bytes to the connected server. If there is none, the bytes are lost, as they would be on a serial line.
func (b *Box) Write(bytes []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.client == nil {
		return 0, net.ErrClosed
	}
	_ = b.client.SetWriteDeadline(time.Now().Add(time.Second))
	return b.client.Write(bytes)
}

// Unplug breaks the connection. The server can connect again.
func (b *Box) Unplug() { b.replace(nil) }

// Close breaks the connection, and takes no other.
func (b *Box) Close() {
	_ = b.listener.Close()
	b.Unplug()
}
