// Package webaddress checks the web addresses that settings and requests contain.
package webaddress

import (
	"net/netip"
	"net/url"
	"regexp"
)

// plainHost matches a host name with an optional port.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// IsLink reports whether address starts with https:// or http://, and has a host.
func IsLink(address string) bool {
	link, err := url.Parse(address)
	return err == nil && link.Host != "" && (link.Scheme == "https" || link.Scheme == "http")
}

// OriginOf returns the scheme and host of a link. It reports false for a host with unusual characters, and for a link with a user.
// It is strict because origins are copied into the pages' Content-Security-Policy, where such a character could add a directive.
func OriginOf(address string) (origin string, isPlain bool) {
	link, err := url.Parse(address)
	if err != nil || !IsLink(address) || link.User != nil || !plainHost.MatchString(link.Host) {
		return "", false
	}
	return link.Scheme + "://" + link.Host, true
}

// IsOrigin reports whether address is exactly a scheme and a host, with an optional port.
func IsOrigin(address string) bool {
	origin, isPlain := OriginOf(address)
	return isPlain && origin == address
}

// IsSafeToCall reports whether a server's requests to an address are hidden from the network: it is https, or on loopback. The address
// must not have a user or a password in it.
func IsSafeToCall(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil || !IsLink(address) || parsed.User != nil {
		return false
	}
	loopback, _ := netip.ParseAddr(parsed.Hostname())
	return parsed.Scheme == "https" || parsed.Hostname() == "localhost" || loopback.IsLoopback()
}
