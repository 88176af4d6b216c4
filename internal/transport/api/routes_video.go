package api

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	cameraPath = "/tables/{id}/cameras/{camera}"
	// largestOffer is the most bytes in an SDP offer, or in a fragment with further ICE candidates.
	largestOffer = 32 << 10
	// secondsUntilRetry is the Retry-After for a viewer of a camera that is off air.
	secondsUntilRetry = "5"
)

// videoRoutes are WHIP (RFC 9725) for publishing a camera and WHEP for watching it. Each camera has an endpoint for both.
// Posting an SDP offer to an endpoint starts a session, which [videoSessionRoutes] serve from then on.
type videoRoutes struct {
	cameras    *cameras.Cameras
	iceServers []wire.ICEServer
}

func (g videoRoutes) addTo(rt *router) {
	const whip, whep = cameraPath + "/whip", cameraPath + "/whep"
	handleVideo(rt, route{"POST " + whip, "publish-camera", forDealers, "WHIP: publish a camera"}, http.StatusCreated, g.publish)
	handleVideo(rt, route{"POST " + whep, "watch-camera", forSignedIn, "WHEP: watch a camera"}, http.StatusCreated, g.watch)
	handleVideo(rt, route{"GET " + whip, "check-whip", forDealers, "WHIP: check the address and token"}, http.StatusNoContent, g.check)
	handleVideo(rt, route{"GET " + whep, "check-whep", forSignedIn, "WHEP: check the address and token"}, http.StatusNoContent, g.check)
	handleVideo(rt, route{"OPTIONS " + whip, "describe-whip", forAnyone, "WHIP: methods and ICE servers"}, http.StatusOK, g.describe)
	handleVideo(rt, route{"OPTIONS " + whep, "describe-whep", forAnyone, "WHEP: methods and ICE servers"}, http.StatusOK, g.describe)
}

// WatchPath returns the path of a camera's WHEP endpoint.
func WatchPath(camera video.Camera) string {
	return strings.NewReplacer("{id}", camera.Table, "{camera}", camera.Name).Replace(apiPrefix + cameraPath + "/whep")
}

// handleVideo adds a route that succeeds with the given status, and takes a body as large as an SDP offer.
func handleVideo[Input, Output any](rt *router, r route, status int, handler func(context.Context, caller, *Input) (Output, error)) {
	op := r.operation()
	op.DefaultStatus = status
	op.MaxBodyBytes = largestOffer + 1
	handleOperation(rt, r, op, handler)
}

// AtCamera is the part of a request that names a camera. The API library reads an embedded type only if it is exported.
type AtCamera struct {
	AtTable

	Camera string `path:"camera" enum:"main,squeeze"`
}

func (in AtCamera) camera() video.Camera { return video.Camera{Table: in.Table, Name: in.Camera} }

func (g videoRoutes) check(_ context.Context, _ caller, in *AtCamera) (struct{}, error) {
	return struct{}{}, g.cameras.Check(in.camera())
}

type endpointOptions struct {
	Allow      string   `header:"Allow"`
	AcceptPost string   `header:"Accept-Post"`
	Link       []string `header:"Link" doc:"The ICE servers, for a caller who has signed in."`
}

// describe needs no token, because a browser sends none with a CORS preflight request.
func (g videoRoutes) describe(_ context.Context, c caller, _ *AtCamera) (endpointOptions, error) {
	options := endpointOptions{Allow: "GET, HEAD, OPTIONS, POST", AcceptPost: sdpType}
	if forSignedIn.allows(c) {
		options.Link = iceServerLinks(g.iceServers)
	}
	return options, nil
}

type offerInput struct {
	AtCamera

	RawBody []byte `contentType:"application/sdp"`
	// setHeader adds a header to the response, even if the response is a refusal.
	setHeader func(name, value string)
	// isForwarded is set if a proxy passed the request on, whether it is a trusted one or not.
	isForwarded bool
}

// Resolve is called by the API library before the handler.
func (in *offerInput) Resolve(ctx huma.Context) []error {
	in.setHeader = ctx.SetHeader
	in.isForwarded = ctx.Header("X-Forwarded-For") != ""
	return requireContentType(ctx, sdpType)
}

type sdpAnswer struct {
	Location    string   `header:"Location" doc:"The session. DELETE it to end it."`
	ContentType string   `header:"Content-Type"`
	AcceptPatch string   `header:"Accept-Patch"`
	Link        []string `header:"Link" doc:"The ICE servers of the settings."`
	Body        []byte
}

func (g videoRoutes) sdpAnswerOf(session video.Session) sdpAnswer {
	return sdpAnswer{
		Location: apiPrefix + sessionsPath + session.ID, ContentType: sdpType, AcceptPatch: fragmentType,
		Link: iceServerLinks(g.iceServers), Body: []byte(session.Answer),
	}
}

func (g videoRoutes) publish(ctx context.Context, c caller, in *offerInput) (sdpAnswer, error) {
	session, err := g.cameras.Publish(in.camera(), in.offer(ctx, c), c.token)
	return g.sdpAnswerOf(session), err
}

func (g videoRoutes) watch(ctx context.Context, c caller, in *offerInput) (sdpAnswer, error) {
	// A camera that cannot exist gets no Retry-After, unlike one that is only off air.
	if err := g.cameras.Check(in.camera()); err != nil {
		return sdpAnswer{}, err
	}
	camera := in.camera()
	hasTable := func() bool {
		_, err := c.lens.Reach(camera.Table)
		return err == nil
	}
	session, err := g.cameras.Watch(camera, in.offer(ctx, c), c.token, hasTable)
	if refusal.CodeOf(err) == "no_video" {
		in.setHeader("Retry-After", secondsUntilRetry)
	}
	return g.sdpAnswerOf(session), err
}

// offer returns the SDP offer with its sender, and with what HTTP shows about the network between them and the server.
func (in *offerInput) offer(ctx context.Context, c caller) video.Offer {
	offer := video.Offer{SDP: string(in.RawBody), By: c.Sender, IsFromLoopback: isLoopback(c.address) && !in.isForwarded}
	if local, isTCP := ctx.Value(http.LocalAddrContextKey).(*net.TCPAddr); isTCP {
		offer.Reached = local.AddrPort().Addr().Unmap()
	}
	return offer
}

// isLoopback reports whether a caller's network, as [networkOf] writes it, is this machine's loopback.
func isLoopback(network string) bool {
	return net.ParseIP(network).IsLoopback() || network == networkOf(netip.IPv6Loopback())
}
