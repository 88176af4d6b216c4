package video

import (
	"io"
	"net"
	"net/netip"
	"regexp"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

const (
	// silenceLimit is how long a peer may send nothing before its session ends. It is the consent timeout of RFC 7675.
	// A shorter limit would end sessions that the peer still considers alive, and OBS does not reconnect after that.
	silenceLimit = 30 * time.Second
	// failureDelay is the time that the WebRTC library adds to silenceLimit. To the library, zero would mean never.
	failureDelay = time.Second
	// livenessInterval is how often the library compares a peer's silence with the limit.
	livenessInterval = 2 * time.Second
)

var quiet = &logging.DefaultLoggerFactory{Writer: io.Discard}

// host returns the machine's current network interfaces. Tests substitute a simulated machine.
type host func() (transport.Net, error)

func thisMachine() (transport.Net, error) { return stdnet.NewNet() }

// network makes the relay's connections, which share one UDP port.
type network struct {
	host host
	mux  ice.UDPMux
	api  *webrtc.API
	// publicAddresses replace the machine's own in answers, unless there are none.
	publicAddresses []netip.Addr
	// isLoopbackByDefault is true if the relay is on a loopback address only because the HTTP server is, and not because
	// the video settings ask for it.
	isLoopbackByDefault bool
}

func listen(options Options, host host) (*network, error) {
	n := &network{host: host}
	for _, written := range options.Settings.PublicAddresses {
		address, err := netip.ParseAddr(written)
		if err != nil {
			return nil, err
		}
		n.publicAddresses = append(n.publicAddresses, address.Unmap().WithZone(""))
	}
	local, err := net.ResolveUDPAddr("udp", options.address())
	if err != nil {
		return nil, err
	}
	n.isLoopbackByDefault = local.IP.IsLoopback() && options.Settings.Listen == "" && len(n.publicAddresses) == 0
	machine, err := host()
	if err != nil {
		return nil, err
	}
	n.mux, err = muxAt(machine, local)
	if err != nil {
		return nil, err
	}
	settings := connectionSettings(machine)
	settings.SetICEUDPMux(n.mux)
	n.api = webrtc.NewAPI(webrtc.WithSettingEngine(settings))
	return n, nil
}

func connectionSettings(machine transport.Net) webrtc.SettingEngine {
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetNet(machine)
	settings.SetLite(true)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetICETimeouts(silenceLimit, failureDelay, livenessInterval)
	return settings
}

func isRoutable(ip net.IP) bool { return !ip.IsLinkLocalUnicast() }

// muxAt opens the shared port. If local names no IP address, each of the machine's addresses gets a socket of its own,
// so that a reply comes from the address that the peer sent to.
func muxAt(machine transport.Net, local *net.UDPAddr) (ice.UDPMux, error) {
	log := quiet.NewLogger("ice")
	if local.IP == nil || local.IP.IsUnspecified() {
		return ice.NewMultiUDPMuxFromPort(local.Port, ice.UDPMuxFromPortWithNet(machine), ice.UDPMuxFromPortWithLoopback(),
			ice.UDPMuxFromPortWithIPFilter(isRoutable), ice.UDPMuxFromPortWithLogger(log))
	}
	socket, err := machine.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	return ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: socket, Logger: log, Net: machine}), nil
}

// firefoxOrigin matches the origin line by which Firefox marks its offers.
var firefoxOrigin = regexp.MustCompile(`(?m)^o=mozilla`)

// connect returns a new connection that the sender of the offer can reach.
func (n *network) connect(offer Offer) (*webrtc.PeerConnection, error) {
	if n.isLoopbackByDefault && offer.IsFromLoopback && firefoxOrigin.MatchString(offer.SDP) {
		return n.connectWithinMachine()
	}
	return n.api.NewPeerConnection(webrtc.Configuration{})
}

// connectWithinMachine serves Firefox, which never sends WebRTC traffic to a loopback address. The connection has a
// temporary port on each of the machine's addresses. It ignores every other machine, even one that knows its ICE
// password, so a server on loopback stays private.
func (n *network) connectWithinMachine() (*webrtc.PeerConnection, error) {
	machine, err := n.host()
	if err != nil {
		return nil, err
	}
	ownAddresses, err := addressesOf(machine)
	if err != nil {
		return nil, err
	}
	settings := connectionSettings(machine)
	settings.SetIPFilter(isRoutable)
	settings.SetRemoteIPFilter(func(ip net.IP) bool { return ownAddresses[ip.String()] })
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
}

// addressesOf returns the set of a machine's IP addresses.
func addressesOf(machine transport.Net) (map[string]bool, error) {
	interfaces, err := machine.Interfaces()
	if err != nil {
		return nil, err
	}
	own := map[string]bool{}
	for _, each := range interfaces {
		addresses, _ := each.Addrs() // The only error says that the interface has no address.
		for _, address := range addresses {
			if subnet, isIP := address.(*net.IPNet); isIP {
				own[subnet.IP.String()] = true
			}
		}
	}
	return own, nil
}
