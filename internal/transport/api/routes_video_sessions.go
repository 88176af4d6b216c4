package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
)

const sessionsPath = "/video-sessions/"

// videoSessionRoutes serve a session that a WHIP or WHEP offer has started.
type videoSessionRoutes struct{ cameras *cameras.Cameras }

func (g videoSessionRoutes) addTo(rt *router) {
	const path = sessionsPath + "{session}"
	handle(rt, route{"DELETE " + path, "end-video", forSignedIn, "Stop publishing or watching"}, g.end)
	handleVideo(rt, route{"GET " + path, "check-video", forSignedIn, "Check that a video session is open"}, http.StatusNoContent, g.check)
	handleVideo(rt, route{"PATCH " + path, "trickle-ice", forSignedIn, "Send further ICE candidates"}, http.StatusNoContent, g.trickleICE)
	handleVideo(rt, route{"OPTIONS " + path, "describe-video", forAnyone, "A video session's methods"}, http.StatusOK, describeVideoSession)
}

// AtVideoSession is the part of a request that names a publisher's or viewer's session.
type AtVideoSession struct {
	Session string `path:"session"`
}

func (g videoSessionRoutes) end(_ context.Context, c caller, in *AtVideoSession) (wire.Done, error) {
	relay, err := g.cameras.Relay()
	if err != nil {
		return wire.Done{}, err
	}
	return wire.Done{}, relay.End(c.Sender, in.Session)
}

func (g videoSessionRoutes) check(_ context.Context, c caller, in *AtVideoSession) (struct{}, error) {
	relay, err := g.cameras.Relay()
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, relay.Find(c.Sender, in.Session)
}

type fragmentInput struct {
	AtVideoSession

	RawBody []byte `contentType:"application/trickle-ice-sdpfrag"`
}

// Resolve is called by the API library before the handler.
func (*fragmentInput) Resolve(ctx huma.Context) []error {
	return requireContentType(ctx, fragmentType)
}

func (g videoSessionRoutes) trickleICE(_ context.Context, c caller, in *fragmentInput) (struct{}, error) {
	relay, err := g.cameras.Relay()
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, relay.Trickle(c.Sender, in.Session, string(in.RawBody))
}

type videoSessionOptions struct {
	Allow       string `header:"Allow"`
	AcceptPatch string `header:"Accept-Patch"`
}

// describeVideoSession needs no token, so it does not tell whether the session exists.
func describeVideoSession(context.Context, caller, *AtVideoSession) (videoSessionOptions, error) {
	return videoSessionOptions{Allow: "DELETE, GET, HEAD, OPTIONS, PATCH", AcceptPatch: fragmentType}, nil
}
