package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const sessionsPath = "/video-sessions/"

var errNoRelay = refusal.Conflict("no_video", "This server has no video.")

func (s *Server) addVideoSessionRoutes() {
	const path = sessionsPath + "{session}"
	handle(s, route{"DELETE " + path, "end-video", forSignedIn, "Stop publishing or watching"}, s.endVideo)
	addVideoRoute(s, route{"GET " + path, "check-video", forSignedIn, "Check that a video session lasts"}, http.StatusNoContent, s.checkVideo)
	addVideoRoute(s, route{"PATCH " + path, "trickle-ice", forSignedIn, "Send further ICE candidates"}, http.StatusNoContent, s.trickleICE)
	addVideoRoute(s, route{"OPTIONS " + path, "describe-video", forAnyone, "A video session's methods"}, http.StatusOK, describeVideoSession)
}

// AtVideoSession is the part of a request that names a publisher's or viewer's session.
type AtVideoSession struct {
	Session string `path:"session"`
}

func (s *Server) endVideo(_ context.Context, c caller, in *AtVideoSession) (wire.Done, error) {
	if s.relay == nil {
		return wire.Done{}, errNoRelay
	}
	return wire.Done{}, s.relay.End(c.Sender, in.Session)
}

func (s *Server) checkVideo(_ context.Context, c caller, in *AtVideoSession) (struct{}, error) {
	if s.relay == nil {
		return struct{}{}, errNoRelay
	}
	return struct{}{}, s.relay.Find(c.Sender, in.Session)
}

type fragmentInput struct {
	AtVideoSession

	RawBody []byte `contentType:"application/trickle-ice-sdpfrag"`
}

// Resolve is called by the API library before the handler.
func (*fragmentInput) Resolve(ctx huma.Context) []error {
	return requireContentType(ctx, fragmentType)
}

func (s *Server) trickleICE(_ context.Context, c caller, in *fragmentInput) (struct{}, error) {
	if s.relay == nil {
		return struct{}{}, errNoRelay
	}
	return struct{}{}, s.relay.Trickle(c.Sender, in.Session, string(in.RawBody))
}

type videoSessionOptions struct {
	Allow       string `header:"Allow"`
	AcceptPatch string `header:"Accept-Patch"`
}

// describeVideoSession needs no token, so it does not tell whether the session exists.
func describeVideoSession(context.Context, caller, *AtVideoSession) (videoSessionOptions, error) {
	return videoSessionOptions{Allow: "DELETE, GET, HEAD, OPTIONS, PATCH", AcceptPatch: fragmentType}, nil
}
