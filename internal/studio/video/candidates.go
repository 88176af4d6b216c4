package video

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/pion/ice/v4"
	"github.com/pion/sdp/v3"
)

// highestPriority is that of the most preferred host candidate, by the formula of RFC 8445, section 5.1.2.1. Each step
// down in preference takes priorityStep off it.
const (
	highestPriority = 126<<24 | 65535<<8 | 255
	priorityStep    = 1 << 8
)

// advertise rewrites an answer's ICE candidates to the addresses that the peer should try, best first. The order matters
// because ffmpeg tries only the first. The relay accepts a connectivity check on any of its sockets, so an advertised
// address need not be one of its own.
func (n *network) advertise(answer *sdp.SessionDescription, reached netip.Addr) error {
	for _, media := range answer.MediaDescriptions {
		position := slices.IndexFunc(media.Attributes, sdp.Attribute.IsICECandidate)
		if position < 0 {
			continue
		}
		addresses, err := socketsIn(media)
		if err != nil {
			return err
		}
		slices.SortStableFunc(addresses, func(a, b netip.AddrPort) int {
			return cmp.Compare(rank(a.Addr(), reached), rank(b.Addr(), reached))
		})
		if len(n.publicAddresses) > 0 {
			addresses = withPortsOf(n.publicAddresses, addresses)
		}
		others := slices.DeleteFunc(media.Attributes, sdp.Attribute.IsICECandidate)
		media.Attributes = slices.Insert(others, position, candidatesAt(addresses)...)
	}
	return nil
}

// socketsIn returns the distinct addresses of a media section's candidates.
func socketsIn(media *sdp.MediaDescription) (sockets []netip.AddrPort, _ error) {
	for _, attribute := range media.Attributes {
		if !attribute.IsICECandidate() {
			continue
		}
		candidate, err := ice.UnmarshalCandidate(attribute.Value)
		if err != nil {
			return nil, err
		}
		address, err := netip.ParseAddr(candidate.Address())
		if err != nil {
			return nil, err
		}
		socket := netip.AddrPortFrom(address, uint16(candidate.Port()))
		if !slices.Contains(sockets, socket) {
			sockets = append(sockets, socket)
		}
	}
	return sockets, nil
}

// rank orders the relay's addresses: the lower the rank, the likelier a peer is to reach it. The best is reached, the address
// at which the peer's HTTP request arrived. Loopback comes last even if it is that address, because a request on loopback
// may come from a proxy.
func rank(address, reached netip.Addr) int {
	switch {
	case address.IsLoopback():
		return 5
	case address == reached:
		return 0
	case address.Is4() && !address.IsPrivate():
		return 1
	case address.Is4():
		return 2
	case !address.IsPrivate():
		return 3
	default:
		return 4
	}
}

// withPortsOf gives each public address the port of the first socket of its IP version, or else of the first socket.
// The sockets' ports differ only if the settings leave the port to the system.
func withPortsOf(public []netip.Addr, sockets []netip.AddrPort) (addresses []netip.AddrPort) {
	for _, address := range public {
		sameVersion := slices.IndexFunc(sockets, func(socket netip.AddrPort) bool { return socket.Addr().Is4() == address.Is4() })
		addresses = append(addresses, netip.AddrPortFrom(address, sockets[max(sameVersion, 0)].Port()))
	}
	return addresses
}

// candidatesAt returns a host candidate for each address, with priorities that fall in the order given.
func candidatesAt(addresses []netip.AddrPort) (candidates []sdp.Attribute) {
	for i, address := range addresses {
		value := fmt.Sprintf("%d 1 udp %d %s %d typ host", i+1, highestPriority-i*priorityStep, address.Addr(), address.Port())
		candidates = append(candidates, sdp.NewAttribute(sdp.AttrKeyCandidate, value))
	}
	return candidates
}
