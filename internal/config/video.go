package config

import (
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// A table's cameras.
const (
	MainCamera    = "main"
	SqueezeCamera = "squeeze"
)

// Video is the relay that takes the studios' pictures to the players.
type Video struct {
	// Listen is its UDP address. If it is empty, the relay takes the address of the HTTP server.
	Listen string `toml:"listen"`
	// PublicAddresses are given to clients, in this order, in place of the machine's own. A server behind NAT needs them.
	PublicAddresses []string `toml:"public_addresses"`
	// MaxViewers bounds the connections over all tables and cameras.
	MaxViewers int `toml:"max_viewers"`
	// ICEServers are for the pages and for WHIP and WHEP clients. The server itself contacts none.
	ICEServers []wire.ICEServer `toml:"ice_servers"`
}

var iceAddress = regexp.MustCompile(`^(stun|turn)s?:[^\s/]+$`)

func (v Video) check() error {
	if _, err := net.ResolveUDPAddr("udp", v.Listen); err != nil {
		return game.BadSetting("video.listen", `must be an address and a port, such as ":8189"`)
	}
	if v.MaxViewers < 1 {
		return game.BadSetting("video.max_viewers", "must be at least 1")
	}
	for _, address := range v.PublicAddresses {
		if _, err := netip.ParseAddr(address); err != nil {
			return game.BadSetting("video.public_addresses", "must be IP addresses, not %.40q", address)
		}
	}
	for _, server := range v.ICEServers {
		switch {
		case !iceAddress.MatchString(server.URL):
			return game.BadSetting("video.ice_servers", `need a url such as "stun:example.org:3478", not %.40q`, server.URL)
		case strings.HasPrefix(server.URL, "turn") && (server.Username == "" || server.Credential == ""):
			return game.BadSetting("video.ice_servers", "need a username and a credential for %.40q", server.URL)
		}
	}
	return nil
}

// Outside hosts go into the pages' security policy, so they must be nothing but a name and a port.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

func outsideOf(listing game.Listing, setup game.Setup) (outside map[string]string, _ error) {
	for _, each := range [][3]string{{MainCamera, "whep_url", listing.WHEP}, {SqueezeCamera, "squeeze_whep_url", listing.SqueezeWHEP}} {
		camera, key, address := each[0], each[1], each[2]
		switch link, err := url.Parse(address); {
		case address == "":
			continue
		case !setup.Studio:
			return nil, game.BadSetting(key, `is for a table with dealer = "human"`)
		case err != nil || !plainHost.MatchString(link.Host) || link.User != nil || link.Scheme != "https" && link.Scheme != "http":
			return nil, game.BadSetting(key, "must be a web address, without a name or password")
		case outside == nil:
			outside = map[string]string{}
		}
		outside[camera] = address
	}
	return outside, nil
}
