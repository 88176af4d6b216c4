package api

import (
	"context"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// patch is a PUT that makes a thing, or changes the keys that it names.
type patch struct {
	id   string
	body []byte
	// seen is the version in If-Match, or -1 if there is no such header.
	seen int64
}

type patchInput struct {
	ID      string `path:"id"`
	IfMatch string `header:"If-Match" doc:"The version that you have read, or 0 for something that must not exist yet."`
	RawBody []byte
}

// handlePatch adds a route that takes a [patch]. The handler decodes the body itself, and the type Keys serves only to describe it.
func handlePatch[Keys, Body any](rt *router, r route, largestBody int64, handler func(context.Context, caller, patch) (Body, error)) {
	op := r.operation()
	op.MaxBodyBytes = largestBody + 1
	handleOperation(rt, r, op, func(ctx context.Context, c caller, in *patchInput) (out answer[Body], err error) {
		asked := patch{id: in.ID, body: in.RawBody, seen: -1}
		if in.IfMatch != "" {
			if asked.seen, err = strconv.ParseInt(strings.Trim(in.IfMatch, `"`), 10, 64); err != nil || asked.seen < 0 {
				return out, refusal.Invalid("malformed", "If-Match must be a version, such as 7.")
			}
		}
		out.Body, err = handler(ctx, c, asked)
		return out, err
	})
	keys := huma.SchemaFromType(rt.description().Components.Schemas, reflect.TypeFor[Keys]())
	keys.Description = "The settings to change. A key that is null goes back to its default."
	rt.description().Paths[op.Path].Put.RequestBody.Content = map[string]*huma.MediaType{"application/json": {Schema: keys}}
}
