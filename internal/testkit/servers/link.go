package servers

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Link is a TCP proxy that a test can slow down, cut, or make fail at a chosen point of a conversation.
type Link struct {
	listener net.Listener
	target   string

	mu    sync.Mutex
	isCut bool
	open  map[net.Conn]bool
	trap  atomic.Pointer[trap]

	delay, roundTrips atomic.Int64
}

// trap is a failure that waits to happen. It springs once, on the first connection whose client has sent all the words in order.
type trap struct {
	words [][]byte
	// spring receives the data that has the last word, before it is forwarded. It reports whether the connection stays open.
	spring func(data []byte, client, server net.Conn) bool
	sprung chan struct{}
}

// NewLink starts a proxy to a host and port.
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

// Address returns the host and port to connect to in place of the target.
func (l *Link) Address() string { return l.listener.Addr().String() }

// Delay makes each round trip take that much longer, as if the target were on another machine.
func (l *Link) Delay(roundTrip time.Duration) { l.delay.Store(int64(roundTrip)) }

// RoundTrips counts how often a client has spoken first, or after an answer.
func (l *Link) RoundTrips() int64 { return l.roundTrips.Load() }

// answers is a writer to a client, which notes that the client's next data starts a round trip.
type answers struct {
	net.Conn
	isClientsTurn atomic.Bool
}

func (a *answers) Write(data []byte) (int, error) {
	a.isClientsTurn.Store(true)
	return a.Conn.Write(data)
}

// Cut closes every connection, and closes each new one at once until [Link.Mend].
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

// LoseAnswer sets a trap for a client that sends these words, such as "payout" and then "commit". The server receives the last
// word, but the client is disconnected before the answer. The returned channel is closed when that has happened.
func (l *Link) LoseAnswer(words ...string) (sprung <-chan struct{}) {
	return l.set(words, func(data []byte, client, server net.Conn) bool {
		_ = client.Close()
		_, _ = server.Write(data)
		return false
	})
}

// Hold sets a trap for a client that sends these words. It holds the last word back while it calls meanwhile. If that returns
// true, the word is forwarded, and otherwise the connection is closed. The returned channel is closed afterwards.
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
	l.open[client] = true
	l.open[server] = true
	l.mu.Unlock()
	if isCut {
		return
	}
	toClient := &answers{Conn: client}
	toClient.isClientsTurn.Store(true)
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = io.Copy(toClient, server)
		_ = client.Close()
	}()
	l.forward(toClient, server)
	// Closing only the sending side lets the server read everything that it was sent before it learns that the client has gone.
	_ = server.(*net.TCPConn).CloseWrite()
	<-answered
}

func (l *Link) forward(client *answers, server net.Conn) {
	var watched *trap
	var heard int
	for buffer := make([]byte, 64<<10); ; {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		if client.isClientsTurn.Swap(false) {
			l.roundTrips.Add(1)
			time.Sleep(time.Duration(l.delay.Load()))
		}
		if current := l.trap.Load(); current != watched {
			watched = current
			heard = 0
		}
		if watched != nil && heard < len(watched.words) && bytes.Contains(buffer[:n], watched.words[heard]) {
			heard++
			if heard == len(watched.words) && l.trap.CompareAndSwap(watched, nil) {
				staysOpen := watched.spring(buffer[:n], client, server)
				close(watched.sprung)
				if staysOpen {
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
