package api

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sabot-games/sabot/internal/studio/cameras"
)

const apiPrefix = "/api/v1"

// configureLibrary sets the two options that huma, the API library, has only as package variables.
var configureLibrary = sync.OnceFunc(func() {
	huma.NewError = libraryProblem
	huma.DefaultArrayNullable = false
})

// router holds the routes under [apiPrefix]. Adding a route also adds it to the OpenAPI description.
type router struct {
	mux      *http.ServeMux
	library  huma.API
	problems problems
	scopes   scopes
}

func newRouter(problems problems, scopes scopes) *router {
	configureLibrary()
	cfg := huma.DefaultConfig("Sabot", "1")
	cfg.Info.Description = "Tables, players and play money. Amounts are decimal strings. A refusal is a problem document with a stable code."
	cfg.Tags = tags
	cfg.Servers = []*huma.Server{{URL: apiPrefix}}
	// The library's documentation page would load scripts from another host.
	cfg.DocsPath = ""
	// Its links to schemas would add a field to every answer.
	cfg.SchemasPath = ""
	cfg.CreateHooks = nil
	cfg.Components.Schemas = newRegistry()
	cfg.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	mux := http.NewServeMux()
	return &router{mux: mux, library: humago.NewWithPrefix(mux, apiPrefix, cfg), problems: problems, scopes: scopes}
}

func (rt *router) description() *huma.OpenAPI { return rt.library.OpenAPI() }

// route is an operation of the API.
type route struct {
	// pattern is the method and the path, such as "GET /tables/{id}".
	pattern string
	// id is the operation's id in the OpenAPI description. Generated clients name a method after it.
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
		// The library refuses a body whose size equals its limit, and largestMessage must still pass.
		MaxBodyBytes: largestMessage + 1,
	}
}

// answer is a successful response.
type answer[Body any] struct {
	SetCookie []string `header:"Set-Cookie" hidden:"true"`
	Body      Body
}

// handle adds a route whose handler returns the body of the answer.
func handle[Input, Body any](rt *router, r route, handler func(context.Context, caller, *Input) (Body, error)) {
	handleWithCookie(rt, r, func(ctx context.Context, c caller, in *Input) (answer[Body], error) {
		body, err := handler(ctx, c, in)
		return answer[Body]{Body: body}, err
	})
}

// handleWithCookie adds a route whose handler can also set cookies.
func handleWithCookie[Input, Body any](rt *router, r route, handler func(context.Context, caller, *Input) (answer[Body], error)) {
	handleOperation(rt, r, r.operation(), handler)
}

// handleOperation adds a route with an operation that the caller has adjusted. It panics for an operator's route, which
// must be added with [handleOperator], so that it cannot go without the operator's scope.
func handleOperation[Input, Output any](
	rt *router, r route, op huma.Operation, handler func(context.Context, caller, *Input) (Output, error),
) {
	if r.access == forOperators || strings.HasPrefix(op.Path, operatorPrefix) {
		panic("the route " + r.pattern + " must be added with handleOperator")
	}
	register(rt, r, op, handler)
}

// admit checks the caller's role. For a route under /tables/{id}, it also checks that the caller's operator has that table, so that no
// such route can forget to. A browser sends OPTIONS without a token, and the answer says nothing about the table.
func (r route) admit(c caller, id string) error {
	method, path, _ := strings.Cut(r.pattern, " ")
	if err := r.access.admit(c); err != nil || !strings.HasPrefix(path, "/tables/{id}") || method == http.MethodOptions {
		return err
	}
	_, err := c.lens.Reach(id)
	if err != nil && strings.HasPrefix(path, cameraPath) {
		return cameras.ErrNoVideo(id)
	}
	return err
}

// register checks the caller's access before a handler runs, and turns the handler's error into a problem document.
func register[Input, Output any](rt *router, r route, op huma.Operation, handler func(context.Context, caller, *Input) (Output, error)) {
	// The check is middleware so that it comes before the body is read.
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if err := r.admit(callerOf(ctx.Context()), ctx.Param("id")); err != nil {
			_, w := humago.Unwrap(ctx)
			rt.problems.write(w, err)
			return
		}
		next(ctx)
	}}
	huma.Register(rt.library, op, func(ctx context.Context, in *Input) (*Output, error) {
		out, err := handler(ctx, callerOf(ctx), in)
		if err != nil {
			return nil, rt.problems.of(err)
		}
		return &out, nil
	})
}
