package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// forwardingHeaders show that a request has passed a proxy. A page on another site cannot make a browser send them.
var forwardingHeaders = []string{"X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Port", "X-Real-IP", "Forwarded"}

// behindProxy gives a browser's request the host at which the browser reached us, where a proxy has changed it. The checks
// for cross-site requests compare that host with the page's, and links start with it.
func (s *Server) behindProxy(next http.Handler) http.Handler {
	var warnOnce sync.Once
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" && !s.config.Network.Trusts(peerOf(r)) {
			warnOnce.Do(func() {
				s.log.Warn("X-Forwarded-For is ignored: if the sender is your proxy, list it in network.trusted_proxies", "address", peerOf(r))
			})
		}
		page, err := url.Parse(cmp.Or(r.Header.Get("Origin"), r.Referer()))
		if err == nil && page.Host != "" && page.Host != r.Host && s.isOwnPage(page, r) {
			restored := *r
			restored.Host = page.Host
			r = &restored
		}
		next.ServeHTTP(w, r)
	})
}

// isOwnPage reports whether the page that made a request is one of this server's, although the Host header differs.
func (s *Server) isOwnPage(page *url.URL, r *http.Request) bool {
	if page.Host == r.Header.Get("X-Forwarded-Host") {
		return true
	}
	if public := s.config.Network.PublicURL; public != "" {
		return public == page.Scheme+"://"+page.Host
	}
	// With "Host $host", nginx leaves the port out. Unless the proxy names it, any port of that host has to pass.
	hasHeader := func(name string) bool { return r.Header.Get(name) != "" }
	isProxied := s.config.Network.Trusts(peerOf(r)) || slices.ContainsFunc(forwardingHeaders, hasHeader)
	port := cmp.Or(r.Header.Get("X-Forwarded-Port"), page.Port())
	return isProxied && page.Host == r.Host+":"+port
}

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

// senderOf follows X-Forwarded-For from the right for as long as it comes from a trusted proxy. The rest can be made up.
func (s *Server) senderOf(r *http.Request) (address netip.Addr, scheme string) {
	address, scheme = peerOf(r), "http"
	if r.TLS != nil || s.config.Network.Trusts(address) && r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := addressIn(strings.TrimSpace(hop))
		if !before.IsValid() || !s.config.Network.Trusts(address) {
			break
		}
		address = before
	}
	return address, scheme
}

// networkOf counts an IPv6 /64 as one address, since one subscriber has all of it.
func networkOf(address netip.Addr) string {
	if address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
