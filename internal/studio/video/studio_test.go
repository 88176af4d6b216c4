package video

import (
	"context"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/rtp"
	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/vnet"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

const (
	serverLAN    = "192.168.1.2"
	serverPublic = "203.0.113.7"
	neighbourLAN = "192.168.1.3"

	frameInterval = 100 * time.Millisecond
	// settling is more simulated time than a connection needs to start.
	settling = 3 * time.Second
)

var mainCamera = Camera{Table: "studio", Name: "main"}

// studio is a relay on a simulated network, which has the server and one other machine. No packet leaves the process.
type studio struct {
	*Relay

	t                 *testing.T
	server, neighbour *vnet.Net
	// isCutOff drops every packet between the two machines.
	isCutOff atomic.Bool
}

// inStudio runs a test on a simulated clock, on which a sleep takes no real time. These tests do not run in parallel,
// because the simulated network numbers its machines with a counter that has no lock.
func inStudio(t *testing.T, settings config.Video, test func(*testing.T, *studio)) {
	synctest.Test(t, func(t *testing.T) {
		s := &studio{t: t}
		router, err := vnet.NewRouter(&vnet.RouterConfig{CIDR: "0.0.0.0/0", LoggerFactory: quiet})
		gametest.Must(t, err)
		router.AddChunkFilter(func(vnet.Chunk) bool { return !s.isCutOff.Load() })
		s.server = addMachine(t, router, serverLAN, serverPublic)
		s.neighbour = addMachine(t, router, neighbourLAN)
		gametest.Must(t, router.Start())
		settings.MaxViewers = 10
		options := Options{Settings: settings, HTTPAddress: "127.0.0.1:8080", Changed: func(string, map[string]Live) {}}
		s.Relay, err = openOn(func() (transport.Net, error) { return s.server, nil }, options)
		gametest.Must(t, err)
		t.Cleanup(func() {
			s.Close()
			gametest.Must(t, router.Stop())
			time.Sleep(connectLimit) // The bubble ends only when the last sleeping goroutine has returned.
		})
		test(t, s)
	})
}

func addMachine(t *testing.T, router *vnet.Router, addresses ...string) *vnet.Net {
	machine, err := vnet.NewNet(&vnet.NetConfig{StaticIPs: addresses})
	gametest.Must(t, err)
	gametest.Must(t, router.AddNet(machine))
	return machine
}

func (s *studio) liveTake() (take string) {
	s.Show(mainCamera.Table, func(live map[string]Live) { take = live[mainCamera.Name].Take })
	return take
}

// client is a publisher or a viewer. Like Firefox, it never sends to a loopback address.
type client struct {
	*webrtc.PeerConnection

	studio *studio
	offer  Offer
	// claimsFirefox marks the client's offer as Firefox marks its own.
	claimsFirefox bool
	isRevoked     atomic.Bool
	session       Session
	// lastPayload is that of the newest video packet that a viewer has received.
	lastPayload atomic.Value
}

func (s *studio) clientOn(machine *vnet.Net) *client {
	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetNet(machine)
	settings.SetRemoteIPFilter(func(ip net.IP) bool { return !ip.IsLoopback() })
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.SetICETimeouts(time.Hour, time.Hour, time.Second) // Only the relay gives up on a connection.
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	gametest.Must(s.t, err)
	s.t.Cleanup(func() { _ = connection.Close() })
	c := &client{PeerConnection: connection, studio: s}
	c.offer = Offer{By: game.PlayerSender(1), IsRevoked: func(context.Context) bool { return c.isRevoked.Load() }}
	return c
}

func (c *client) negotiate(send func() (Session, error)) {
	t := c.studio.t
	offer, err := c.CreateOffer(nil)
	gametest.Must(t, err)
	gametest.Must(t, c.SetLocalDescription(offer))
	c.offer.SDP = offer.SDP
	if c.claimsFirefox {
		c.offer.SDP = strings.Replace(offer.SDP, "o=- ", "o=mozilla...THIS_IS_SDPARTA-99.0 ", 1)
	}
	c.session, err = send()
	gametest.Must(t, err)
	gametest.Must(t, c.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: c.session.Answer}))
}

// encoding is one of the encodings that a publisher sends.
type encoding struct {
	// rid names a simulcast layer. Every frame ends with it, repeated to the given size.
	rid  string
	size int
	// delay is how long after the offer the first frame is sent.
	delay time.Duration
}

// publish sends VP8 until the test ends: the given simulcast layers, or else one plain track.
func (c *client) publish(layers ...encoding) *client {
	t := c.studio.t
	if len(layers) == 0 {
		layers = []encoding{{}}
	}
	var sender *webrtc.RTPSender
	var tracks []*webrtc.TrackLocalStaticRTP
	for _, layer := range layers {
		codec := webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeVP8}
		track, err := webrtc.NewTrackLocalStaticRTP(codec, "video", "studio", webrtc.WithRTPStreamID(layer.rid))
		gametest.Must(t, err)
		if sender == nil {
			sender, err = c.AddTrack(track)
		} else {
			err = sender.AddEncoding(track)
		}
		gametest.Must(t, err)
		tracks = append(tracks, track)
	}
	c.negotiate(func() (Session, error) { return c.studio.Publish(mainCamera, c.offer, false) })
	for i, layer := range layers {
		go film(t.Context(), tracks[i], layer, sender.GetParameters().HeaderExtensions)
	}
	time.Sleep(settling)
	return c
}

// vp8KeyFrame starts the payload of a key frame that fits in one packet.
const vp8KeyFrame = "\x10\x00"

func film(ctx context.Context, track *webrtc.TrackLocalStaticRTP, layer encoding, extensions []webrtc.RTPHeaderExtensionParameter) {
	time.Sleep(layer.delay)
	values := map[string]string{"urn:ietf:params:rtp-hdrext:sdes:mid": "0", "urn:ietf:params:rtp-hdrext:sdes:rtp-stream-id": layer.rid}
	for number := uint16(0); ctx.Err() == nil; number++ {
		packet := rtp.Packet{
			Header:  rtp.Header{Version: 2, SequenceNumber: number},
			Payload: []byte(vp8KeyFrame + strings.Repeat(layer.rid, layer.size)),
		}
		for _, extension := range extensions {
			if value := values[extension.URI]; value != "" {
				_ = packet.SetExtension(uint8(extension.ID), []byte(value))
			}
		}
		_ = track.WriteRTP(&packet)
		time.Sleep(frameInterval)
	}
}

// watch asks for the picture without the sound.
func (c *client) watch() *client {
	receiveOnly := webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly}
	_, err := c.AddTransceiverFromKind(webrtc.RTPCodecTypeVideo, receiveOnly)
	gametest.Must(c.studio.t, err)
	c.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		for packet := range packetsOf(track) {
			c.lastPayload.Store(string(packet.Payload))
		}
	})
	c.negotiate(func() (Session, error) { return c.studio.Watch(mainCamera, c.offer) })
	time.Sleep(settling)
	return c
}

// nextFrame returns the payload that a viewer gets in the next moments, or "" if it gets none.
func (c *client) nextFrame() string {
	c.lastPayload.Store("")
	time.Sleep(3 * frameInterval)
	payload, _ := c.lastPayload.Load().(string)
	return payload
}

var candidateAddress = regexp.MustCompile(`(\S+) (\d+) typ host`)

func (c *client) wantCandidates(want ...string) {
	c.studio.t.Helper()
	var got []string
	for _, match := range candidateAddress.FindAllStringSubmatch(c.session.Answer, -1) {
		got = append(got, net.JoinHostPort(match[1], match[2]))
	}
	if !slices.Equal(got, want) {
		c.studio.t.Errorf("the answer has the candidates %q, want %q", got, want)
	}
}
