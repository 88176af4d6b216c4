package video

import (
	"errors"
	"io"
	"net"
	"regexp"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/refusal"
)

const (
	// silenceLimit is how long a peer may send nothing. Browsers ask for consent about every five seconds.
	silenceLimit = 12 * time.Second
	keepAlive    = 2 * time.Second
)

// network makes connections that share one port.
type network struct {
	mux ice.UDPMux
	api *webrtc.API
}

func listen(address string, publicAddresses []string) (*network, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, err
	}
	quiet := &logging.DefaultLoggerFactory{Writer: io.Discard}
	mux, err := muxAt(local, quiet.NewLogger("ice"))
	if err != nil {
		return nil, err
	}
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetLite(true)
	settings.SetICEUDPMux(mux)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetICETimeouts(silenceLimit, time.Second, keepAlive)
	if len(publicAddresses) > 0 {
		rule := webrtc.ICEAddressRewriteRule{
			External: publicAddresses, AsCandidateType: webrtc.ICECandidateTypeHost, Mode: webrtc.ICEAddressRewriteAppend,
		}
		if err := settings.SetICEAddressRewriteRules(rule); err != nil {
			return nil, errors.Join(err, mux.Close())
		}
	}
	return &network{mux: mux, api: webrtc.NewAPI(webrtc.WithSettingEngine(settings))}, nil
}

// muxAt gives each of the machine's addresses a socket of its own where none is named, so that answers come from the
// address that was asked.
func muxAt(local *net.UDPAddr, log logging.LeveledLogger) (ice.UDPMux, error) {
	if local.IP == nil || local.IP.IsUnspecified() {
		routable := func(ip net.IP) bool { return !ip.IsLinkLocalUnicast() }
		return ice.NewMultiUDPMuxFromPort(local.Port,
			ice.UDPMuxFromPortWithLoopback(), ice.UDPMuxFromPortWithIPFilter(routable), ice.UDPMuxFromPortWithLogger(log))
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	return ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: socket, Logger: log}), nil
}

var candidates = regexp.MustCompile(`(?m)^a=(candidate:|end-of-candidates).*\n?`)

// answer takes an offer without its addresses. A peer is known by where its checks come from, and so nobody can have
// the server send to a third party or look a name up.
func answer(connection *webrtc.PeerConnection, offer string) (string, error) {
	unusable := func(err error) error {
		return refusal.Invalid("bad_offer", "The SDP offer cannot be used: %.120s.", err)
	}
	err := connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: candidates.ReplaceAllString(offer, "")})
	if err != nil {
		return "", unusable(err)
	}
	own, err := connection.CreateAnswer(nil)
	if err != nil {
		return "", unusable(err)
	}
	gathered := webrtc.GatheringCompletePromise(connection)
	if err := connection.SetLocalDescription(own); err != nil {
		return "", unusable(err)
	}
	<-gathered
	return connection.LocalDescription().SDP, nil
}
