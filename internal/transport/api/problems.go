package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// problems turns errors into problem documents (RFC 9457).
type problems struct{ log *slog.Logger }

// of shows a refusal as it is. Any other error goes to the log, and the caller is told only to try again.
func (p problems) of(err error) *wire.Problem {
	if refused, isRefusal := refusal.Of(err); isRefusal {
		return wire.ProblemOf(refused)
	}
	p.logUnexpected(err)
	if errors.Is(err, store.ErrOutcomeUnknown) {
		return wire.ProblemOf(refusal.Unavailable("outcome_unknown", "It is not known whether this was done. Send it again with the same id."))
	}
	return wire.ProblemOf(refusal.Unavailable("unavailable", "The server could not do this just now. Try again."))
}

// logUnexpected logs an error, unless it is a refusal or only means that the caller has gone.
func (p problems) logUnexpected(err error) {
	if _, isRefusal := refusal.Of(err); !isRefusal && !errors.Is(err, context.Canceled) {
		p.log.Error("a request failed", "error", err)
	}
}

func (p problems) write(w http.ResponseWriter, err error) { writeProblem(w, p.of(err)) }

func writeProblem(w http.ResponseWriter, problem *wire.Problem) {
	maps.Copy(w.Header(), problem.GetHeaders())
	w.Header().Set("Content-Type", wire.ProblemContentType)
	w.WriteHeader(problem.Status)
	_ = json.NewEncoder(w).Encode(problem) // A failed write means that the caller has gone.
}

// libraryProblem gives the API library's own refusals the same shape as all others.
func libraryProblem(status int, message string, causes ...error) huma.StatusError {
	if status == http.StatusRequestEntityTooLarge {
		return wire.ProblemOf(tooLarge())
	}
	if len(causes) > 0 {
		if detail, ok := errors.AsType[*huma.ErrorDetail](causes[0]); ok {
			message = strings.TrimPrefix(detail.Location+": "+detail.Message, ": ")
		}
	}
	return wire.NewProblem(status, "malformed", fmt.Sprintf("The request is malformed: %.160s.", message))
}

// withProblems answers an unknown path or a wrong method with a problem document, in place of the mux's plain text.
func withProblems(api *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := api.Handler(r); pattern != "" {
			api.ServeHTTP(w, r)
			return
		}
		allowed := strings.Join(methodsAt(api, r), ", ")
		if allowed == "" {
			writeProblem(w, wire.ProblemOf(refusal.NotFound("unknown_route", "There is no route %.80q.", r.URL.Path)))
			return
		}
		w.Header().Set("Allow", allowed)
		writeProblem(w, wire.NewProblem(http.StatusMethodNotAllowed, "wrong_method", "This route takes only "+allowed+"."))
	})
}

// methodsAt returns the methods that the API has for a request's path.
func methodsAt(api *http.ServeMux, r *http.Request) (methods []string) {
	probe := *r
	for method := range strings.FieldsSeq("GET HEAD POST PUT PATCH DELETE OPTIONS") {
		probe.Method = method
		if _, pattern := api.Handler(&probe); pattern != "" {
			methods = append(methods, method)
		}
	}
	return methods
}

// withChallenge adds WWW-Authenticate for a caller who has not signed in. The back office answers them with 401, and HTTP
// requires that header with that status.
func withChallenge(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !callerOf(r.Context()).signedIn() {
			w.Header().Set("WWW-Authenticate", wire.Challenge)
		}
		next.ServeHTTP(w, r)
	})
}
