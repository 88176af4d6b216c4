package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func awaitCamera(c apitest.Client) (camera wire.Camera) {
	servers.Until(c.T, "the camera is on air", func() bool {
		camera = c.Look(table).Video.Cameras["main"]
		return camera.Take != ""
	})
	return camera
}

// offerTo sends a viewer's offer from loopback. It returns the status, and a channel that gets a value when video arrives.
func offerTo(t *testing.T, address, token string) (int, <-chan bool) {
	var network webrtc.SettingEngine
	network.SetIncludeLoopbackCandidate(true)
	network.SetIPFilter(net.IP.IsLoopback)
	network.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	network.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	peer, err := webrtc.NewAPI(webrtc.WithSettingEngine(network)).NewPeerConnection(webrtc.Configuration{})
	gametest.Must(t, err)
	t.Cleanup(func() { _ = peer.Close() })
	arrived := make(chan bool, 2)
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		if track.Kind() == webrtc.RTPCodecTypeVideo {
			arrived <- true
		}
	})
	for _, kind := range []webrtc.RTPCodecType{webrtc.RTPCodecTypeVideo, webrtc.RTPCodecTypeAudio} {
		_, err = peer.AddTransceiverFromKind(kind, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
		gametest.Must(t, err)
	}
	offer, err := peer.CreateOffer(nil)
	gametest.Must(t, err)
	gametest.Must(t, peer.SetLocalDescription(offer))
	status, answer := askMediaMTX(t, http.MethodPost, address, token, offer.SDP)
	if status == http.StatusCreated {
		gametest.Must(t, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}))
	}
	return status, arrived
}

func askMediaMTX(t *testing.T, method, address, token, offer string) (status int, answer string) {
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(offer))
	gametest.Must(t, err)
	request.Header.Set("Content-Type", "application/sdp")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	gametest.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	gametest.Must(t, err)
	return response.StatusCode, string(body)
}

// MediaMTX runs from the settings file of the compose file. It asks the second node about tokens, which the first has issued.
func TestTwoNodesShareAMediaMTX(t *testing.T) {
	t.Parallel()
	relay, folder, nats := servers.NewMediaMTX(t), t.TempDir(), servers.StartNATS(t).URL()
	settings := unthrottled + relay.Settings() + fmt.Sprintf(recordingInto, folder) + studioTable + "require_video = true\n"
	in := install(t, settings).on("--database", servers.PostgresDatabase(t))
	first, second := in.serve("--nats", nats), in.serve("--nats", nats)
	relay.StartWith("../../deploy/cluster/mediamtx.yml", second.URL, folder)
	dealer, player := first.As(in.run("staff", "add", "Ana", "--role", "dealer")), first.Guest()
	grant := func(c apitest.Client, path string) wire.Grant {
		return apitest.Into[wire.Grant](c.Post("/tables/t/cameras/"+path+"-grants", nil))
	}

	obs := in.run("staff", "add", "OBS", "--role", "dealer")
	servers.PublishWithFFmpeg(t, grant(dealer, "main/whip").URL, obs)
	camera := awaitCamera(player)
	if other := awaitCamera(second.As(player.Token)); camera != other || camera.By != "OBS" {
		t.Errorf("one node has %+v, and the other %+v", camera, other)
	}
	dealer.Post("/tables/t/cameras/main/whip-grants", nil).Refused(409, "camera_taken")

	granted := apitest.Into[wire.Grant](player.Post(strings.TrimPrefix(camera.Grants, "/api/v1"), nil))
	status, arrived := offerTo(t, camera.WHEP, granted.Token)
	if status != http.StatusCreated {
		t.Fatalf("a viewer with a token gets %d", status)
	}
	servers.Until(t, "video reaches the viewer", func() bool { return len(arrived) > 0 })
	for name, token := range map[string]string{"no token": "", "another camera's": grant(player, "squeeze/whep").Token} {
		if status, _ := offerTo(t, camera.WHEP, token); status != http.StatusUnauthorized {
			t.Errorf("a viewer with %s gets %d", name, status)
		}
	}
	if status, _ := askMediaMTX(t, http.MethodGet, relay.APIURL()+"/v3/paths/list", "", ""); status != http.StatusUnauthorized {
		t.Errorf("the control API answers %d without a token", status)
	}

	servers.Until(t, "bets are taken", func() bool { return !player.Look(table).Floor.NoVideo })
	filmRound(dealer, player, folder)
	for _, node := range []process{first, second} {
		wantPlayableClip(node.As(player.Token))
		if still := probeAnswer(t, node.As(player.Token).Get("/tables/t/cameras/main/still")); still["h264"] != 1 {
			t.Errorf("the lobby's picture has the frames %v", still)
		}
	}

	in.run("staff", "revoke", "OBS")
	servers.Until(t, "the revoked camera is off air", func() bool {
		shown := second.As(player.Token).Look(table)
		return len(shown.Video.Cameras) == 0 && shown.Floor.NoVideo
	})
}
