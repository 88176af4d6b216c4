package api

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
)

// notedConn is a connection that only knows its peer and whether it was closed.
type notedConn struct {
	net.Conn

	peer   netip.Addr
	closed bool
}

func (c *notedConn) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(c.peer, 1))
}

func (c *notedConn) Close() error {
	c.closed = true
	return nil
}

func TestAnAddressOverItsLimitLosesItsLongestIdleConnectionAndNeverABusyOne(t *testing.T) {
	limit := newConnectionLimit(config.Network{}, slog.New(slog.DiscardHandler), 3)
	var all []*notedConn
	connect := func(peer string, states ...http.ConnState) *notedConn {
		conn := &notedConn{peer: netip.MustParseAddr(peer)}
		all = append(all, conn)
		limit.track(conn, http.StateNew)
		for _, state := range states {
			limit.track(conn, state)
		}
		return conn
	}
	wantClosed := func(want ...*notedConn) {
		t.Helper()
		for i, conn := range all {
			if conn.closed != slices.Contains(want, conn) {
				t.Fatalf("connection %d is closed: %t", i, conn.closed)
			}
		}
	}

	// All of these but the first are in one /64, and so count as one address.
	connect("2001:db8:1::1")
	connect("2001:db8::1", http.StateActive, http.StateHijacked)
	connect("2001:db8::2", http.StateActive)
	idle := connect("2001:db8::3", http.StateActive)
	silent := connect("2001:db8::4")
	limit.track(idle, http.StateIdle)
	wantClosed()

	connect("2001:db8::5", http.StateActive)
	wantClosed(silent)
	connect("2001:db8::6", http.StateActive)
	wantClosed(silent, idle)
	latest := connect("2001:db8::7", http.StateActive)
	wantClosed(silent, idle, latest)

	for _, conn := range all {
		limit.track(conn, http.StateClosed)
	}
	if len(limit.byAddress) > 0 {
		t.Errorf("%d addresses are remembered without a connection", len(limit.byAddress))
	}
}
