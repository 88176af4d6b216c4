package api_test

import (
	"context"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const (
	whip = "/tables/studio/cameras/main/whip"
	whep = "/tables/studio/cameras/main/whep"
)

// peer is a publisher or a viewer that stays on loopback.
type peer struct {
	*webrtc.PeerConnection

	caller apitest.Client
	// session is the path that ends it.
	session string
}

func newPeer(t *testing.T, caller apitest.Client) *peer {
	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	gametest.Must(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	return &peer{PeerConnection: connection, caller: caller.With("Content-Type", "application/sdp")}
}

func (p *peer) offer(path string) apitest.Response {
	offer, err := p.CreateOffer(nil)
	gametest.Must(p.caller.T, err)
	gametest.Must(p.caller.T, p.SetLocalDescription(offer))
	response := p.caller.Post(path, offer.SDP)
	if response.Status == http.StatusCreated {
		p.session = strings.TrimPrefix(response.Header.Get("Location"), "/api/v1")
		gametest.Must(p.caller.T, p.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: string(response.Body)}))
	}
	return response
}

// camera returns a peer that sends H.264 and Opus, as OBS does, and the key-frame requests that it gets.
func camera(t *testing.T, caller apitest.Client) (*peer, <-chan struct{}) {
	p, asked := newPeer(t, caller), make(chan struct{}, 100)
	for kind, codec := range map[string]string{"video": webrtc.MimeTypeH264, "audio": webrtc.MimeTypeOpus} {
		track, err := webrtc.NewTrackLocalStaticRTP(webrtc.RTPCodecCapability{MimeType: codec}, kind, "studio")
		gametest.Must(t, err)
		sending, err := p.AddTransceiverFromTrack(track, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionSendonly})
		gametest.Must(t, err)
		go film(t.Context(), track)
		go func() {
			for reports, _, err := sending.Sender().ReadRTCP(); err == nil; reports, _, err = sending.Sender().ReadRTCP() {
				if _, isRequest := reports[0].(*rtcp.PictureLossIndication); isRequest {
					asked <- struct{}{}
				}
			}
		}()
	}
	return p, asked
}

func film(ctx context.Context, track *webrtc.TrackLocalStaticRTP) {
	frames := time.NewTicker(20 * time.Millisecond)
	defer frames.Stop()
	for number := uint16(0); ctx.Err() == nil; number++ {
		<-frames.C
		_ = track.WriteRTP(&rtp.Packet{Header: rtp.Header{Version: 2, SequenceNumber: number}, Payload: []byte(track.ID())})
	}
}

// viewer returns a peer, and the first payload of each track that it gets.
func viewer(t *testing.T, caller apitest.Client) (*peer, <-chan string) {
	p, payloads := newPeer(t, caller), make(chan string, 2)
	for _, kind := range []webrtc.RTPCodecType{webrtc.RTPCodecTypeVideo, webrtc.RTPCodecTypeAudio} {
		_, err := p.AddTransceiverFromKind(kind, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
		gametest.Must(t, err)
	}
	p.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		if packet, _, err := track.ReadRTP(); err == nil {
			payloads <- string(packet.Payload)
		}
	})
	return p, payloads
}

func await[Value any](t *testing.T, what string, channel <-chan Value) (value Value) {
	t.Helper()
	select {
	case value = <-channel:
	case <-time.After(30 * time.Second):
		t.Fatalf("%s did not come", what)
	}
	return value
}

var loopbackCandidate = regexp.MustCompile(` 127\.0\.0\.1 \d+ typ host`)

func publishedBy(name string) func(wire.Message) bool {
	return func(m wire.Message) bool { return m.Video != nil && m.Video.Cameras["main"].By == name }
}

func TestALateViewerGetsThePictureTheVoiceAndAKeyFrame(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[video]\nmax_viewers = 1\n")
		player := c.Guest()
		stream := player.Stream(studio)
		early, _ := viewer(t, player)
		early.offer(whep).Refused(409, "no_video")
		publisher, asked := camera(t, c.staff("Ana", game.RoleDealer))
		answer := string(publisher.offer(whip).Body)
		if !strings.Contains(answer, "a=ice-lite") || strings.Count(answer, " typ ") != len(loopbackCandidate.FindAllString(answer, -1)) {
			t.Errorf("the relay must offer its one address alone:\n%s", answer)
		}
		stream.Until(publishedBy("Ana"))

		late, payloads := viewer(t, player)
		late.offer(whep)
		await(t, "a request for a key frame", asked)
		if got := await(t, "a track", payloads) + await(t, "the other track", payloads); got != "videoaudio" && got != "audiovideo" {
			t.Errorf("the viewer got %q", got)
		}
		second, _ := viewer(t, c.Guest())
		second.offer(whep).Refused(503, "busy")
		second.caller.Send(http.MethodDelete, late.session, nil).Refused(404, "unknown_session")
		apitest.Into[wire.Done](player.Send(http.MethodDelete, late.session, nil))
		third, payloads := viewer(t, c.Guest())
		third.offer(whep)
		await(t, "the third viewer's track", payloads)

		apitest.Into[wire.Done](publisher.caller.Send(http.MethodDelete, publisher.session, nil))
		stream.Until(publishedBy(""))
	})
}

func TestOnlyTheTablesDealerOrASupervisorTakesACameraOver(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		stream, next := c.Stream(studio), c.staff("Bo", game.RoleDealer)
		first, _ := camera(t, c.staff("Ana", game.RoleDealer))
		first.offer(whip)
		stream.Until(publishedBy("Ana"))
		stranger, _ := camera(t, next)
		stranger.offer(whip).Refused(409, "camera_taken")
		next.Do(studio, "take-over")
		relief, _ := camera(t, next)
		relief.offer(whip)
		stream.Until(publishedBy("Bo"))
		first.caller.Send(http.MethodDelete, first.session, nil).Refused(404, "unknown_session")
	})
}

func TestBadOffersAreRefused(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"auto\"\ngame = \"baccarat\"\n")
		dealer := c.staff("Ana", game.RoleDealer).With("Content-Type", "application/sdp")
		dealer.Post(whip, "v=0").Refused(422, "bad_offer")
		dealer.Post(whip, "m=video, and nothing else").Refused(422, "bad_offer")
		dealer.Post(whip, strings.Repeat("m=video", 5000)).Refused(413, "too_large")
		dealer.Post("/tables/studio/cameras/ceiling/whip", "m=video").Refused(422, "malformed")
		dealer.Post("/tables/auto/cameras/main/whip", "m=video").Refused(409, "no_video")
		c.Post(whep, "m=video").Refused(401, "no_token")
	})
}

func TestPagesLearnOfNoOtherHostThanTheSettingsName(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		plain := start(t, "")
		if servers := apitest.Into[wire.Site](plain.Guest().Get("/site")).ICEServers; servers != nil {
			t.Errorf("by default the pages are told of %v", servers)
		}
		c := start(t, `[video]
ice_servers = [{ url = "stun:stun.example:3478" }]
[[table]]
id = "big"
game = "baccarat"
dealer = "human"
whep_url = "https://video.example/big/whep"`)
		policy, servers := c.Page("/").Header.Get("Content-Security-Policy"), apitest.Into[wire.Site](c.Guest().Get("/site")).ICEServers
		if address := c.Look("big").Video.Cameras["main"].WHEP; address != "https://video.example/big/whep" || len(servers) != 1 ||
			!strings.Contains(policy, "connect-src 'self' https://video.example;") {
			t.Errorf("players watch at %s with %v, under the policy %s", address, servers, policy)
		}
	})
}
