package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// grantRoutes issue the tokens for MediaMTX, and answer its questions about them.
type grantRoutes struct{ cameras *cameras.Cameras }

func (g grantRoutes) addTo(rt *router) {
	const ask = "For MediaMTX's authHTTPAddress: whether a client's token allows what it is trying"
	handle(rt, route{"POST " + cameraPath + "/whip-grants", "grant-publishing", forDealers, "A token for publishing at MediaMTX"}, g.publish)
	handle(rt, route{"POST " + cameraPath + "/whep-grants", "grant-watching", forSignedIn, "A token for watching at MediaMTX"}, g.watch)
	handleVideo(rt, route{"POST " + admissionsPath, "admit-to-mediamtx", forAnyone, ask}, http.StatusNoContent, g.admit)
}

const admissionsPath = "/mediamtx/auth"

// GrantPath returns the path at which a client gets a token for watching a camera at MediaMTX.
func GrantPath(camera video.Camera) string { return WatchPath(camera) + "-grants" }

func (g grantRoutes) publish(_ context.Context, c caller, in *AtCamera) (wire.Grant, error) {
	return g.cameras.GrantPublishing(in.camera(), c.Sender)
}

func (g grantRoutes) watch(_ context.Context, _ caller, in *AtCamera) (wire.Grant, error) {
	return g.cameras.GrantWatching(in.camera())
}

// MediaMTXQuestion is the part of MediaMTX's question that is read.
type MediaMTXQuestion struct {
	_ struct{} `additionalProperties:"true"`

	Action  string  `json:"action" doc:"publish, read and api can be allowed."`
	Path    string  `json:"path,omitempty" doc:"The table's id and the camera, such as studio/main."`
	Token   string  `json:"token,omitempty"`
	Session *string `json:"id,omitempty" nullable:"true" maxLength:"64" pattern:"^[0-9a-f-]*$"`
}

func (g grantRoutes) admit(ctx context.Context, _ caller, in *struct{ Body MediaMTXQuestion }) (struct{}, error) {
	attempt := cameras.Attempt{Action: in.Body.Action, Path: in.Body.Path, Token: strings.TrimSpace(in.Body.Token)}
	if in.Body.Session != nil {
		attempt.Session = *in.Body.Session
	}
	return struct{}{}, g.cameras.Admit(ctx, attempt)
}
