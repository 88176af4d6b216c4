package api

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

const apiPrefix = "/api/v1"

// The library takes these two choices only as package variables.
var configureLibrary = sync.OnceFunc(func() {
	huma.NewError = libraryProblem
	huma.DefaultArrayNullable = false
})

func newAPI(mux *http.ServeMux) huma.API {
	configureLibrary()
	cfg := huma.DefaultConfig("Sabot", "1")
	cfg.Info.Description = "Tables, players and play money. Amounts are decimal strings. A refusal is a problem document with a stable code."
	cfg.Tags = tags
	cfg.Servers = []*huma.Server{{URL: apiPrefix}}
	// The library's documentation page loads from another host, and its schema links would add a field to every answer.
	cfg.DocsPath, cfg.SchemasPath, cfg.CreateHooks = "", "", nil
	cfg.Components.Schemas = newRegistry()
	cfg.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	return humago.NewWithPrefix(mux, apiPrefix, cfg)
}

// route is an operation of the API.
type route struct {
	// pattern is the method and the path.
	pattern string
	id      string
	access  access
	summary string
}

func (r route) operation() huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	security := []map[string][]string{{"token": {}}}
	if r.access == forAnyone {
		security = append(security, map[string][]string{})
	}
	return huma.Operation{
		Method: method, Path: path, OperationID: r.id, Summary: r.summary, Security: security,
		Description: "For " + string(r.access) + ".", Tags: []string{r.tag()},
		// The library refuses a body that reaches its limit, and ours is the largest that passes.
		MaxBodyBytes: largestMessage + 1,
	}
}

// answer is a successful response.
type answer[Body any] struct {
	SetCookie []string `header:"Set-Cookie" hidden:"true"`
	Body      Body
}

// handle adds a route whose answer is a document.
func handle[Input, Body any](s *Server, r route, handler func(context.Context, caller, *Input) (Body, error)) {
	handleWithCookie(s, r, func(ctx context.Context, c caller, in *Input) (answer[Body], error) {
		body, err := handler(ctx, c, in)
		return answer[Body]{Body: body}, err
	})
}

func handleWithCookie[Input, Body any](s *Server, r route, handler func(context.Context, caller, *Input) (answer[Body], error)) {
	register(s, r, r.operation(), handler)
}

func register[Input, Output any](s *Server, r route, op huma.Operation, handler func(context.Context, caller, *Input) (Output, error)) {
	// As middleware, the check comes before the body is read.
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if err := r.access.admit(callerOf(ctx.Context())); err != nil {
			_, w := humago.Unwrap(ctx)
			writeProblem(w, s.problemOf(err))
			return
		}
		next(ctx)
	}}
	huma.Register(s.api, op, func(ctx context.Context, in *Input) (*Output, error) {
		out, err := handler(ctx, callerOf(ctx), in)
		if err != nil {
			return nil, s.problemOf(err)
		}
		return &out, nil
	})
}
