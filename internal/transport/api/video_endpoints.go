package api

import (
	"context"
	"net"
	"net/http"
	"net/netip"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	cameraPath = "/tables/{id}/cameras/{camera}"
	// largestOffer bounds an SDP offer, and a fragment with further candidates.
	largestOffer = 32 << 10
	// secondsUntilRetry is the Retry-After for a viewer of a camera that is off air.
	secondsUntilRetry = "5"
)

// addVideoRoutes adds WHIP (RFC 9725) and WHEP. Each camera has an endpoint for both, at which an offer makes a session.
func (s *Server) addVideoRoutes() {
	const whip, whep = cameraPath + "/whip", cameraPath + "/whep"
	addVideoRoute(s, route{"POST " + whip, "publish-camera", forStaff, "WHIP: publish a camera"}, http.StatusCreated, s.publishCamera)
	addVideoRoute(s, route{"POST " + whep, "watch-camera", forSignedIn, "WHEP: watch a camera"}, http.StatusCreated, s.watchCamera)
	addVideoRoute(s, route{"GET " + whip, "check-whip", forStaff, "WHIP: check the address and token"}, http.StatusNoContent, s.checkEndpoint)
	addVideoRoute(s, route{"GET " + whep, "check-whep", forSignedIn, "WHEP: check the address and token"}, http.StatusNoContent, s.checkEndpoint)
	addVideoRoute(s, route{"OPTIONS " + whip, "describe-whip", forAnyone, "WHIP: methods and ICE servers"}, http.StatusOK, s.describeEndpoint)
	addVideoRoute(s, route{"OPTIONS " + whep, "describe-whep", forAnyone, "WHEP: methods and ICE servers"}, http.StatusOK, s.describeEndpoint)
	s.addVideoSessionRoutes()
}

// addVideoRoute adds a route that answers with the given status, and whose body is SDP if it has one.
func addVideoRoute[Input, Output any](s *Server, r route, status int, handler func(context.Context, caller, *Input) (Output, error)) {
	op := r.operation()
	op.DefaultStatus = status
	op.MaxBodyBytes = largestOffer + 1
	register(s, r, op, handler)
}

// AtCamera is the part of a request that names a camera. The API library reads an embedded type only if it is exported.
type AtCamera struct {
	AtTable

	Camera string `path:"camera" enum:"main,squeeze"`
}

func (s *Server) cameraAt(in AtCamera) (video.Camera, error) {
	if _, isStudio := s.studio(in.Table); !isStudio || s.relay == nil {
		return video.Camera{}, refusal.Conflict("no_video", "There is no table %.40q with video.", in.Table)
	}
	return video.Camera{Table: in.Table, Name: in.Camera}, nil
}

func (s *Server) checkEndpoint(_ context.Context, _ caller, in *AtCamera) (struct{}, error) {
	_, err := s.cameraAt(*in)
	return struct{}{}, err
}

type endpointOptions struct {
	Allow      string   `header:"Allow"`
	AcceptPost string   `header:"Accept-Post"`
	Link       []string `header:"Link" doc:"The ICE servers, for a caller who has signed in."`
}

// describeEndpoint needs no token, because a browser sends none with a CORS preflight request.
func (s *Server) describeEndpoint(_ context.Context, c caller, _ *AtCamera) (endpointOptions, error) {
	options := endpointOptions{Allow: "GET, HEAD, OPTIONS, POST", AcceptPost: sdpType}
	if forSignedIn.admit(c) == nil {
		options.Link = iceServerLinks(s.config.Video.ICEServers)
	}
	return options, nil
}

type offerInput struct {
	AtCamera

	RawBody []byte `contentType:"application/sdp"`
	// setHeader adds a header to the response, also if that is a refusal.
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

func (s *Server) sdpAnswerOf(session video.Session) sdpAnswer {
	return sdpAnswer{
		Location: apiPrefix + sessionsPath + session.ID, ContentType: sdpType, AcceptPatch: fragmentType,
		Link: iceServerLinks(s.config.Video.ICEServers), Body: []byte(session.Answer),
	}
}

// publishCamera lets the table's own dealer and supervisors take a camera over. Any dealer can start one that is free, so
// that a studio's OBS can stay on while dealers change.
func (s *Server) publishCamera(ctx context.Context, c caller, in *offerInput) (sdpAnswer, error) {
	camera, err := s.cameraAt(in.AtCamera)
	if err != nil {
		return sdpAnswer{}, err
	}
	t, err := s.lobby.Table(camera.Table)
	if err != nil {
		return sdpAnswer{}, err
	}
	overrules := c.Role.Covers(game.RoleSupervisor) || t.Listing().Dealer == c.Name
	session, err := s.relay.Publish(camera, s.offerFrom(ctx, c, in), overrules)
	if err != nil {
		return sdpAnswer{}, err
	}
	s.log.Info("a camera is published", "table", camera.Table, "camera", camera.Name, "by", c.Name)
	return s.sdpAnswerOf(session), nil
}

func (s *Server) watchCamera(ctx context.Context, c caller, in *offerInput) (sdpAnswer, error) {
	camera, err := s.cameraAt(in.AtCamera)
	if err != nil {
		return sdpAnswer{}, err
	}
	session, err := s.relay.Watch(camera, s.offerFrom(ctx, c, in))
	if refusal.CodeOf(err) == "no_video" {
		in.setHeader("Retry-After", secondsUntilRetry)
	}
	return s.sdpAnswerOf(session), err
}

func (s *Server) offerFrom(ctx context.Context, c caller, in *offerInput) video.Offer {
	offer := video.Offer{SDP: string(in.RawBody), By: c.Sender, IsFromLoopback: isLoopback(c.address) && !in.isForwarded}
	if local, isTCP := ctx.Value(http.LocalAddrContextKey).(*net.TCPAddr); isTCP {
		offer.Reached = local.AddrPort().Addr().Unmap()
	}
	// Only a definite answer ends a session. A database that cannot be reached must not take the cameras off air too.
	offer.IsRevoked = func(ctx context.Context) bool {
		_, err := tokens.Identify(ctx, s.store, c.token)
		return refusal.CodeOf(err) == "bad_token"
	}
	return offer
}

// isLoopback reports whether a caller's network, as [networkOf] writes it, is this machine's loopback.
func isLoopback(network string) bool {
	return net.ParseIP(network).IsLoopback() || network == networkOf(netip.IPv6Loopback())
}
