package api

import (
	"container/list"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sabot-games/sabot/internal/config"
)

// connectionsPerAddress is how many HTTP connections one address may have, and also how many WebSockets that have not
// signed in. It is lower where the process can open few files, so that the two together take at most a quarter of them.
func connectionsPerAddress() int {
	const most, shareOfFiles = 1024, 8
	return int(min(most, openFilesLimit()/shareOfFiles))
}

// LimitConnections returns a hook for [http.Server.ConnState] that keeps one address from using up the open files.
// Trusted proxies have no limit. A connection that has become a WebSocket counts towards the limits of sockets instead.
func LimitConnections(network config.Network, log *slog.Logger) func(net.Conn, http.ConnState) {
	return newConnectionLimit(network, log, connectionsPerAddress()).track
}

type connectionLimit struct {
	network  config.Network
	log      *slog.Logger
	warnings rate.Sometimes
	most     int

	mu        sync.Mutex
	byAddress map[string]*addressConnections
}

// addressConnections is the HTTP connections of one address.
type addressConnections struct {
	// all maps each connection to its element in waiting, or to nil while a request is being served on it.
	all map[net.Conn]*list.Element
	// waiting has the connections without a request in progress. The one that has waited longest is first.
	waiting list.List
}

func newConnectionLimit(network config.Network, log *slog.Logger, most int) *connectionLimit {
	return &connectionLimit{
		network: network, log: log, most: most, warnings: rate.Sometimes{Interval: time.Minute},
		byAddress: map[string]*addressConnections{},
	}
}

func (l *connectionLimit) track(conn net.Conn, state http.ConnState) {
	peer := addressIn(conn.RemoteAddr().String())
	if state == http.StateNew && l.network.Trusts(peer) {
		return
	}
	address := networkOf(peer)
	surplus := l.note(address, conn, state)
	if surplus == nil {
		return
	}
	// Closing a TLS connection politely can wait for the client, and this runs in the loop that accepts everyone's.
	if secure, isTLS := surplus.(*tls.Conn); isTLS {
		surplus = secure.NetConn()
	}
	_ = surplus.Close()
	l.warnings.Do(func() {
		l.log.Warn("an address has too many connections: if it is your proxy, list it in network.trusted_proxies",
			"address", address, "limit", l.most)
	})
}

// note records a connection's new state. If that puts its address over the limit, note returns the connection to close.
// That is the one which has waited longest for a request, so many browsers behind one router lose only idle connections.
// When all others are busy, it is the new connection itself.
func (l *connectionLimit) note(address string, conn net.Conn, state http.ConnState) (surplus net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	held := l.byAddress[address]
	if held == nil {
		held = &addressConnections{all: map[net.Conn]*list.Element{}}
		l.byAddress[address] = held
	}
	wasCounted := held.remove(conn)
	switch {
	case state == http.StateNew, state == http.StateIdle && wasCounted:
		held.all[conn] = held.waiting.PushBack(conn)
	case state == http.StateActive && wasCounted:
		held.all[conn] = nil
	}
	if len(held.all) > l.most {
		surplus = held.waiting.Front().Value.(net.Conn)
		held.remove(surplus)
	}
	if len(held.all) == 0 {
		delete(l.byAddress, address)
	}
	return surplus
}

func (a *addressConnections) remove(conn net.Conn) (wasThere bool) {
	place, wasThere := a.all[conn]
	if place != nil {
		a.waiting.Remove(place)
	}
	delete(a.all, conn)
	return wasThere
}
