package config

import (
	"net/netip"
	"net/url"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Operator is the site into which the tables are built.
type Operator struct {
	// FrameOrigins may show the players' pages in a frame.
	FrameOrigins []string `toml:"frame_origins"`
}

// Network is how the server is reached.
type Network struct {
	// PublicURL starts the links that the server makes. Without it, they follow the request that asks for them.
	PublicURL string `toml:"public_url"`
	// TrustedProxies are the addresses and networks whose X-Forwarded-For and X-Forwarded-Proto count.
	TrustedProxies []string `toml:"trusted_proxies"`
	TLSCertificate string   `toml:"tls_certificate"`
	TLSKey         string   `toml:"tls_key"`
}

// isOrigin is strict, since origins go into the pages' security policy.
func isOrigin(address string) bool {
	link, err := url.Parse(address)
	return err == nil && (link.Scheme == "https" || link.Scheme == "http") && plainHost.MatchString(link.Host) &&
		address == link.Scheme+"://"+link.Host
}

func (o Operator) check() error {
	for _, origin := range o.FrameOrigins {
		if !isOrigin(origin) {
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
	case n.PublicURL != "" && !isOrigin(n.PublicURL):
		return game.BadSetting("network.public_url", `must be like "https://example.org", without a path`)
	case (n.TLSCertificate == "") != (n.TLSKey == ""):
		return game.BadSetting("network", "needs both tls_certificate and tls_key, or neither")
	}
	return nil
}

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
