package config

import (
	"net/netip"
	"slices"

	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Operator holds the settings for the operator's own site, which embeds the tables.
type Operator struct {
	// FrameOrigins lists the origins that may show the players' pages in an iframe.
	FrameOrigins []string `toml:"frame_origins"`
}

// Network describes how clients reach the server.
type Network struct {
	// PublicURL is the origin of the links that the server creates. If it is empty, a link uses the origin of the request
	// that asked for it.
	PublicURL string `toml:"public_url"`
	// TrustedProxies lists the IP addresses and networks whose X-Forwarded-For and X-Forwarded-Proto headers are believed.
	TrustedProxies []string `toml:"trusted_proxies"`
	TLSCertificate string   `toml:"tls_certificate"`
	TLSKey         string   `toml:"tls_key"`
}

func (o Operator) check() error {
	for _, origin := range o.FrameOrigins {
		if !webaddress.IsOrigin(origin) {
			return game.BadSetting("operator.frame_origins", `must be like "https://example.org", without a path, not %.60q`, origin)
		}
	}
	return nil
}

func (n Network) check() error {
	for _, proxy := range n.TrustedProxies {
		if !networkOf(proxy).IsValid() {
			return game.BadSetting("network.trusted_proxies", `must be addresses or networks, such as "10.0.0.0/8", not %.60q`, proxy)
		}
	}
	switch {
	case n.PublicURL != "" && !webaddress.IsOrigin(n.PublicURL):
		return game.BadSetting("network.public_url", `must be like "https://example.org", without a path`)
	case (n.TLSCertificate == "") != (n.TLSKey == ""):
		return game.BadSetting("network", "needs both tls_certificate and tls_key, or neither")
	}
	return nil
}

// networkOf parses a network such as "10.0.0.0/8", or a single address. For any other text, the result is not valid.
func networkOf(proxy string) netip.Prefix {
	if address, err := netip.ParseAddr(proxy); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	network, _ := netip.ParsePrefix(proxy)
	return network
}

// Trusts reports whether an address is one of the operator's proxies.
func (n Network) Trusts(address netip.Addr) bool {
	return slices.ContainsFunc(n.TrustedProxies, func(proxy string) bool { return networkOf(proxy).Contains(address) })
}
