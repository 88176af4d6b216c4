package api

import (
	"context"
	"encoding/json"
	"regexp"

	"github.com/sabot-games/sabot/internal/base/refusal"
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
	admission := route{"POST " + admissionsPath, "admit-to-mediamtx", forAnyone, ask}
	op := admission.operation()
	op.SkipValidateBody = true
	handleOperation(rt, admission, op, g.admit)
}

const admissionsPath = "/mediamtx/auth"

var sessionAtMediaMTX = regexp.MustCompile(`^[0-9a-f-]{0,64}$`)

// GrantPath returns the path at which a client gets a token for watching a camera at MediaMTX.
func GrantPath(camera video.Camera) string { return WatchPath(camera) + "-grants" }

func (g grantRoutes) publish(_ context.Context, c caller, in *AtCamera) (wire.Grant, error) {
	return g.cameras.GrantPublishing(in.camera(), c.Sender)
}

func (g grantRoutes) watch(_ context.Context, _ caller, in *AtCamera) (wire.Grant, error) {
	return g.cameras.GrantWatching(in.camera())
}

// admissionInput is MediaMTX's own document, to which a later version may add fields. So it is not checked against a schema.
type admissionInput struct {
	RawBody []byte `contentType:"application/json"`
}

func (g grantRoutes) admit(ctx context.Context, _ caller, in *admissionInput) (struct{}, error) {
	var attempt cameras.Attempt
	if json.Unmarshal(in.RawBody, &attempt) != nil || !sessionAtMediaMTX.MatchString(attempt.Session) {
		return struct{}{}, refusal.Invalid("malformed", "The body must be the JSON object that MediaMTX sends.")
	}
	return struct{}{}, g.cameras.Admit(ctx, attempt)
}
