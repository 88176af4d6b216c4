package api

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/internal/config"
)

// forwardingHeaders show that a request has passed a proxy. A page on another site cannot make a browser send them.
var forwardingHeaders = []string{"X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Port", "X-Real-IP", "Forwarded"}

// proxies sees through the reverse proxies in front of the server.
type proxies struct {
	network config.Network
	log     *slog.Logger
}

// restoreHost is middleware that undoes a proxy's change of the Host header, so that the request has the host that the
// browser used. The check for cross-site requests compares that host with the page's, and links start with it.
func (p proxies) restoreHost(next http.Handler) http.Handler {
	var warnOnce sync.Once
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" && !p.network.Trusts(peerOf(r)) {
			warnOnce.Do(func() {
				p.log.Warn("X-Forwarded-For is ignored: if the sender is your proxy, list it in network.trusted_proxies", "address", peerOf(r))
			})
		}
		page, err := url.Parse(pageOf(r))
		if err == nil && page.Host != "" && page.Host != r.Host && p.isOwnPage(page, r) {
			restored := *r
			restored.Host = page.Host
			r = &restored
		}
		next.ServeHTTP(w, r)
	})
}

// isOwnPage reports whether the page that made a request is one of this server's, although the Host header differs.
func (p proxies) isOwnPage(page *url.URL, r *http.Request) bool {
	if page.Host == r.Header.Get("X-Forwarded-Host") {
		return true
	}
	if public := p.network.PublicURL; public != "" {
		return public == page.Scheme+"://"+page.Host
	}
	// With "Host $host", nginx leaves the port out. If X-Forwarded-Port does not give it either, any port of that host is accepted.
	hasHeader := func(name string) bool { return r.Header.Get(name) != "" }
	isProxied := p.network.Trusts(peerOf(r)) || slices.ContainsFunc(forwardingHeaders, hasHeader)
	port := cmp.Or(r.Header.Get("X-Forwarded-Port"), page.Port())
	return isProxied && page.Host == r.Host+":"+port
}

// pageOf returns the origin or URL of the page that made a request, or "" if the request does not say.
func pageOf(r *http.Request) string { return cmp.Or(r.Header.Get("Origin"), r.Referer()) }

// peerOf returns the address at the other end of a request's connection.
func peerOf(r *http.Request) netip.Addr { return addressIn(r.RemoteAddr) }

// addressIn reads an IP address with or without a port. For any other text, the result is not valid.
func addressIn(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(strings.Trim(text, "[]"))
	return address.Unmap()
}

// clientOf returns the client's address, and the scheme that it used. It reads X-Forwarded-For from right to left, and stops
// at the first address that is not a trusted proxy, because a client can forge everything further left.
func (p proxies) clientOf(r *http.Request) (address netip.Addr, scheme string) {
	address = peerOf(r)
	scheme = "http"
	if r.TLS != nil || p.network.Trusts(address) && r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := addressIn(strings.TrimSpace(hop))
		if !before.IsValid() || !p.network.Trusts(address) {
			break
		}
		address = before
	}
	return address, scheme
}

// networkOf returns the key under which an address is rate-limited. For IPv6 that is its /64, because one subscriber has all of it.
func networkOf(address netip.Addr) string {
	if address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
