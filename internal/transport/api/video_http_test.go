package api_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
)

const (
	sdpType      = "application/sdp"
	fragmentType = "application/trickle-ice-sdpfrag"
)

// mediaSection returns a section of an SDP offer with the given codecs, each written as in "a=rtpmap".
func mediaSection(kind, mid, direction string, codecs ...string) string {
	var payloadTypes, attributes string
	for _, codec := range codecs {
		payloadType, _, _ := strings.Cut(codec, " ")
		payloadTypes += " " + payloadType
		attributes += "a=rtpmap:" + codec + "\r\n"
	}
	return "m=" + kind + " 9 UDP/TLS/RTP/SAVPF" + payloadTypes + "\r\nc=IN IP4 0.0.0.0\r\n" +
		"a=ice-ufrag:user\r\na=ice-pwd:apasswordoftwentytwoletters\r\na=setup:actpass\r\n" +
		"a=fingerprint:sha-256 " + strings.Repeat("AB:", 31) + "AB\r\n" +
		"a=mid:" + mid + "\r\na=" + direction + "\r\na=rtcp-mux\r\n" + attributes
}

// offerOf returns an offer from a client that never connects.
func offerOf(sections ...string) string {
	mids := []string{"0", "1", "2"}[:len(sections)]
	return "v=0\r\no=- 1 1 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\na=group:BUNDLE " + strings.Join(mids, " ") + "\r\n" + strings.Join(sections, "")
}

var sendsVP8 = mediaSection("video", "0", "sendonly", "96 VP8/90000")

func wantStatus(t *testing.T, what string, response apitest.Response, status int) {
	t.Helper()
	if response.Status != status || status == http.StatusNoContent && len(response.Body) > 0 {
		t.Errorf("%s gets %d %.200s, want %d", what, response.Status, response.Body, status)
	}
}

func sessionOf(t *testing.T, created apitest.Response) string {
	t.Helper()
	if created.Status != http.StatusCreated {
		t.Fatalf("the offer gets %d %s", created.Status, created.Body)
	}
	return strings.TrimPrefix(created.Header.Get("Location"), "/api/v1")
}

func TestVideoEndpointsAndSessionsAnswerOptionsAndGet(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	dealer := c.staff("Ana", game.RoleDealer).With("Content-Type", sdpType)
	session := sessionOf(t, dealer.Post(whip, offerOf(sendsVP8)))
	for path, accepted := range map[string][2]string{
		whip: {"Accept-Post", sdpType}, whep: {"Accept-Post", sdpType}, session: {"Accept-Patch", fragmentType},
	} {
		options := c.Send(http.MethodOptions, path, nil)
		wantStatus(t, "OPTIONS "+path, options, http.StatusOK)
		if options.Header.Get(accepted[0]) != accepted[1] || !strings.Contains(options.Header.Get("Allow"), "GET") {
			t.Errorf("OPTIONS %s has the headers %v", path, options.Header)
		}
		wantStatus(t, "GET "+path, dealer.Get(path), http.StatusNoContent)
	}
	dealer.Get("/tables/nowhere/cameras/main/whip").Refused(409, "no_video")
	c.Guest().Get(session).Refused(404, "unknown_session")
	apitest.Into[struct{}](dealer.Send(http.MethodDelete, session, nil))
	dealer.Get(session).Refused(404, "unknown_session")
}

func TestAnOfferMustBeSentAsSDP(t *testing.T) {
	t.Parallel()
	dealer := start(t, "").staff("Ana", game.RoleDealer)
	for _, contentType := range []string{"text/plain", "application/json", "application/sdp-like", ";"} {
		for _, endpoint := range []string{whip, whep} {
			dealer.With("Content-Type", contentType).Post(endpoint, offerOf(sendsVP8)).Refused(415, "malformed")
		}
	}
	sessionOf(t, dealer.With("Content-Type", "Application/SDP; charset=utf-8").Post(whip, offerOf(sendsVP8)))
}

func TestAnOfferThatCannotBeRelayedIsRefusedAndLeavesTheCameraOnAir(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	dealer := c.staff("Ana", game.RoleDealer).With("Content-Type", sdpType)
	onAir, _ := camera(t, dealer)
	onAir.offer(whip)
	c.Stream(studio).Until(publishedBy("Ana"))
	for explanation, offer := range map[string]string{
		"H264":          offerOf(mediaSection("video", "0", "sendonly", "96 theora/90000")),
		"VP8":           offerOf(mediaSection("video", "0", "sendonly", "97 rtx/90000")),
		"Opus":          offerOf(sendsVP8, mediaSection("audio", "1", "sendonly", "0 PCMU/8000")),
		"send no video": offerOf(mediaSection("video", "0", "recvonly", "96 VP8/90000")),
		"one video":     offerOf(sendsVP8, mediaSection("video", "1", "sendonly", "96 VP8/90000")),
	} {
		if problem := dealer.Post(whip, offer).Refused(422, "bad_offer"); !strings.Contains(problem.Detail, explanation) {
			t.Errorf("the refusal %q does not say %q", problem.Detail, explanation)
		}
	}
	if by := c.Look(studio).Video.Cameras["main"].By; by != "Ana" {
		t.Errorf("after the refusals, the camera is published by %q", by)
	}
}

func TestAPublisherWhoPrefersAnotherSoundCodecIsAnsweredWithOpus(t *testing.T) {
	t.Parallel()
	dealer := start(t, "").staff("Ana", game.RoleDealer).With("Content-Type", sdpType)
	answer := string(dealer.Post(whip, offerOf(sendsVP8, mediaSection("audio", "1", "sendonly", "0 PCMU/8000", "111 opus/48000/2"))).Body)
	if !strings.Contains(answer, "m=audio 9 UDP/TLS/RTP/SAVPF 111\r\n") {
		t.Errorf("the answer is\n%s", answer)
	}
}

func TestAViewerWithoutTheCodecIsToldWhichItNeedsAndHoldsNoPlace(t *testing.T) {
	t.Parallel()
	c := start(t, "[video]\nmax_viewers = 1\n")
	publisher, _ := camera(t, c.staff("Ana", game.RoleDealer))
	publisher.offer(whip)
	c.Stream(studio).Until(publishedBy("Ana"))
	player := c.Guest().With("Content-Type", sdpType)
	problem := player.Post(whep, offerOf(mediaSection("video", "0", "recvonly", "96 VP8/90000"))).Refused(422, "bad_offer")
	if !strings.Contains(problem.Detail, "H264") {
		t.Errorf("the refusal %q does not name the camera's codec", problem.Detail)
	}
	sessionOf(t, player.Post(whep, offerOf(mediaSection("video", "0", "recvonly", "96 h264/90000"))))
}

func TestAViewerWhoComesBeforeTheCameraIsToldWhenToTryAgain(t *testing.T) {
	t.Parallel()
	early, _ := viewer(t, start(t, "").Guest())
	response := early.offer(whep)
	response.Refused(409, "no_video")
	if wait := response.Header.Get("Retry-After"); wait != "5" {
		t.Errorf("Retry-After is %q", wait)
	}
}

func TestICEServersAreLinkedForThoseWhoHaveSignedIn(t *testing.T) {
	t.Parallel()
	c := start(t, `[video]
ice_servers = [{ url = "stun:stun.example" }, { url = "turn:turn.example?transport=tcp", username = "ana", credential = 'a"b\c' }]
`)
	want := []string{
		`<stun:stun.example>; rel="ice-server"`,
		`<turn:turn.example?transport=tcp>; rel="ice-server"; username="ana"; credential="a\"b\\c"`,
	}
	dealer := c.staff("Ana", game.RoleDealer).With("Content-Type", sdpType)
	for _, response := range []apitest.Response{dealer.Post(whip, offerOf(sendsVP8)), dealer.Send(http.MethodOptions, whep, nil)} {
		if links := response.Header.Values("Link"); !slices.Equal(links, want) {
			t.Errorf("an answer %d has the links %q", response.Status, links)
		}
	}
	if links := c.Send(http.MethodOptions, whip, nil).Header.Values("Link"); len(links) > 0 {
		t.Errorf("a stranger gets the links %q", links)
	}
}

func TestTrickledCandidatesAreAcceptedAndAnICERestartIsRefused(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	dealer := c.staff("Ana", game.RoleDealer)
	created := dealer.With("Content-Type", sdpType).Post(whip, offerOf(sendsVP8))
	session := sessionOf(t, created)
	if accepted := created.Header.Get("Accept-Patch"); accepted != fragmentType {
		t.Errorf("Accept-Patch is %q", accepted)
	}
	patch := func(caller apitest.Client, fragment string) apitest.Response {
		return caller.With("Content-Type", fragmentType).Send(http.MethodPatch, session, fragment)
	}
	const asOffered = "a=ice-ufrag:user\r\na=ice-pwd:apasswordoftwentytwoletters\r\n"
	const candidates = "m=video 9 UDP/TLS/RTP/SAVPF 96\r\na=mid:0\r\na=candidate:1 1 udp 1 127.0.0.1 9 typ host\r\na=end-of-candidates\r\n"
	wantStatus(t, "trickle ICE", patch(dealer, asOffered+candidates), http.StatusNoContent)
	patch(dealer, strings.Replace(asOffered, "user", "next", 1)+candidates).Refused(422, "bad_offer")
	patch(dealer, "no SDP").Refused(422, "bad_offer")
	patch(dealer, strings.Repeat(candidates, 400)).Refused(413, "too_large")
	patch(c.Guest(), asOffered+candidates).Refused(404, "unknown_session")
	dealer.Send(http.MethodPatch, session, asOffered+candidates).Refused(415, "malformed")
	wantStatus(t, "the session, after the refusals,", dealer.Get(session), http.StatusNoContent)
}

func TestPublicAddressesReplaceTheMachinesOwn(t *testing.T) {
	t.Parallel()
	c := start(t, "[video]\npublic_addresses = [\"203.0.113.7\", \"2001:db8::7\"]\n")
	answer := c.staff("Ana", game.RoleDealer).With("Content-Type", sdpType).Post(whip, offerOf(sendsVP8)).Body
	var addresses []string
	for _, candidate := range regexp.MustCompile(`(\S+) \d+ typ host`).FindAllSubmatch(answer, -1) {
		addresses = append(addresses, string(candidate[1]))
	}
	if !slices.Equal(addresses, []string{"203.0.113.7", "2001:db8::7"}) {
		t.Errorf("the answer names %q", addresses)
	}
}

func TestAFirefoxBehindAProxyLearnsNoAddressOfAServerOnLoopback(t *testing.T) {
	t.Parallel()
	dealer := start(t, "").staff("Ana", game.RoleDealer).With("Content-Type", sdpType).With("X-Forwarded-For", "203.0.113.7")
	answer := string(dealer.Post(whip, strings.Replace(offerOf(sendsVP8), "o=- ", "o=mozilla ", 1)).Body)
	if strings.Count(answer, " typ ") != 1 || !loopbackCandidate.MatchString(answer) {
		t.Errorf("the answer is\n%s", answer)
	}
}
