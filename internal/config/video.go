package config

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// The names of a table's cameras. The squeeze camera is the close-up of the cards being turned.
const (
	MainCamera    = "main"
	SqueezeCamera = "squeeze"
)

// Video holds the settings of the built-in WebRTC relay, which forwards the studios' cameras to the players.
type Video struct {
	// Listen is the relay's UDP address. If it is empty, the relay uses the HTTP server's address and port number.
	Listen string `toml:"listen"`
	// PublicAddresses are given to clients, in this order, in place of the machine's own. A server behind NAT needs them.
	PublicAddresses []string `toml:"public_addresses"`
	// MaxViewers limits the number of viewer connections, across all tables and cameras.
	MaxViewers int `toml:"max_viewers"`
	// ICEServers are the STUN and TURN servers that the pages and WHIP and WHEP clients are told about. The server itself
	// does not contact them.
	ICEServers []wire.ICEServer `toml:"ice_servers"`
	// StudioDelay is the time from a camera to the relay, which the pages cannot measure. They add it to the delay that they show.
	StudioDelay game.Duration `toml:"studio_delay"`
	// MediaMTX is the address at which browsers reach a MediaMTX server's WebRTC, and MediaMTXAPI the one at which this server
	// reaches its control API. If they are set, MediaMTX takes the place of the built-in relay.
	MediaMTX    string `toml:"mediamtx_url"`
	MediaMTXAPI string `toml:"mediamtx_api_url"`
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
	return cmp.Or(v.checkMediaMTX(), v.StudioDelay.Within("video.studio_delay", 0, time.Minute))
}

func (v Video) checkMediaMTX() error {
	if v.MediaMTX == "" && v.MediaMTXAPI == "" {
		return nil
	}
	for _, setting := range [][2]string{{"video.mediamtx_url", v.MediaMTX}, {"video.mediamtx_api_url", v.MediaMTXAPI}} {
		if _, isPlain := webaddress.OriginOf(setting[1]); !isPlain || strings.ContainsAny(setting[1], "?#") {
			return game.BadSetting(setting[0], "must be a web address without a name, password or query, if MediaMTX is used")
		}
	}
	return nil
}

// checkRequireVideo refuses require_video at a table whose video the server cannot see.
func checkRequireVideo(listing game.Listing, setup game.Setup) error {
	switch {
	case listing.RequireVideo && !setup.Studio:
		return game.BadSetting("require_video", `is for a table with dealer = "human"`)
	case listing.RequireVideo && listing.WHEP != "":
		return game.BadSetting("require_video", "cannot be used with whep_url, because the server does not see an outside camera")
	}
	return nil
}

// outsideOf validates a table's whep_url and squeeze_whep_url, and returns them by camera. It returns nil if neither is set.
func outsideOf(listing game.Listing, setup game.Setup) (outside map[string]string, _ error) {
	settings := []struct{ camera, key, address string }{
		{MainCamera, "whep_url", listing.WHEP},
		{SqueezeCamera, "squeeze_whep_url", listing.SqueezeWHEP},
	}
	for _, setting := range settings {
		_, isPlain := webaddress.OriginOf(setting.address)
		switch {
		case setting.address == "":
			continue
		case !setup.Studio:
			return nil, game.BadSetting(setting.key, `is for a table with dealer = "human"`)
		case !isPlain:
			return nil, game.BadSetting(setting.key, "must be a web address, without a name or password")
		}
		if outside == nil {
			outside = map[string]string{}
		}
		outside[setting.camera] = setting.address
	}
	return outside, nil
}
