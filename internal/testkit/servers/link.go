package servers

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Link is a TCP proxy that fails on request.
type Link struct {
	listener net.Listener
	target   string

	mu    sync.Mutex
	isCut bool
	open  map[net.Conn]bool
	trap  atomic.Pointer[trap]
}

// trap springs on the first connection whose client sends its words, in their order.
type trap struct {
	words [][]byte
	// spring gets the bytes with the last word. It reports whether the connection goes on.
	spring func(data []byte, client, server net.Conn) bool
	sprung chan struct{}
}

// NewLink starts a link to a host and port.
func NewLink(t testing.TB, target string) *Link {
	t.Helper()
	l := &Link{listener: listen(t), target: target, open: map[net.Conn]bool{}}
	var carrying sync.WaitGroup
	carrying.Go(func() {
		for client, err := l.listener.Accept(); err == nil; client, err = l.listener.Accept() {
			if server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target); err == nil {
				carrying.Go(func() { l.carry(client, server) })
			} else {
				_ = client.Close()
			}
		}
	})
	t.Cleanup(func() {
		_ = l.listener.Close()
		l.Cut()
		carrying.Wait()
	})
	return l
}

// Address returns the host and the port that stand for the target's.
func (l *Link) Address() string { return l.listener.Addr().String() }

// Cut ends every connection, and takes no more until [Link.Mend].
func (l *Link) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = true
	for conn := range l.open {
		_ = conn.Close()
	}
}

// Mend undoes [Link.Cut].
func (l *Link) Mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = false
}

// LoseAnswer waits for a client to send these words. It passes the last on, and ends the connection before the answer.
func (l *Link) LoseAnswer(words ...string) (sprung <-chan struct{}) {
	return l.set(words, func(data []byte, client, server net.Conn) bool {
		_ = client.Close()
		_, _ = server.Write(data)
		return false
	})
}

// Hold waits for a client to send these words, and calls meanwhile. It passes the last on only if that returns true.
func (l *Link) Hold(meanwhile func() bool, words ...string) (sprung <-chan struct{}) {
	return l.set(words, func(data []byte, _, server net.Conn) bool {
		if !meanwhile() {
			return false
		}
		_, err := server.Write(data)
		return err == nil
	})
}

func (l *Link) set(words []string, spring func([]byte, net.Conn, net.Conn) bool) <-chan struct{} {
	t := &trap{spring: spring, sprung: make(chan struct{})}
	for _, word := range words {
		t.words = append(t.words, []byte(word))
	}
	l.trap.Store(t)
	return t.sprung
}

func (l *Link) carry(client, server net.Conn) {
	defer client.Close()
	defer server.Close()
	l.mu.Lock()
	isCut := l.isCut
	l.open[client], l.open[server] = true, true
	l.mu.Unlock()
	if isCut {
		return
	}
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}()
	l.forward(client, server)
	// The server reads all that it was sent before it learns that the client has gone.
	_ = server.(*net.TCPConn).CloseWrite()
	<-answered
}

func (l *Link) forward(client, server net.Conn) {
	var watched *trap
	var heard int
	for buffer := make([]byte, 64<<10); ; {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if current := l.trap.Load(); current != watched {
			watched, heard = current, 0
		}
		if watched != nil && heard < len(watched.words) && bytes.Contains(buffer[:n], watched.words[heard]) {
			if heard++; heard == len(watched.words) && l.trap.CompareAndSwap(watched, nil) {
				goesOn := watched.spring(buffer[:n], client, server)
				if close(watched.sprung); goesOn {
					continue
				}
				return
			}
		}
		if _, err := server.Write(buffer[:n]); err != nil {
			return
		}
	}
}
