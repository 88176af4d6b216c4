package wire

import (
	"math"
	"net/http"
	"strconv"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// Problem is the body of an error response, in the "problem details" format of RFC 9457.
type Problem struct {
	Status int          `json:"status"`
	Title  string       `json:"title"`
	Code   string       `json:"code" doc:"Stable, for programs."`
	Detail string       `json:"detail" doc:"A sentence, for people."`
	Bet    string       `json:"bet,omitempty" doc:"The bet that was refused."`
	Limit  money.Amount `json:"limit,omitempty" doc:"The amount that was passed or not reached."`
	Amount money.Amount `json:"amount,omitempty" doc:"With needs_approval: what the command would move."`

	RetryAfter int `json:"retry_after,omitempty" doc:"The seconds to wait before trying again, as in the Retry-After header."`
}

// ProblemContentType is the media type of a [Problem].
const ProblemContentType = "application/problem+json"

// Challenge is the value of the WWW-Authenticate header in a 401 response (RFC 6750).
const Challenge = `Bearer realm="Sabot"`

var statusOfKind = map[refusal.Kind]int{
	refusal.KindInvalid:       http.StatusUnprocessableEntity,
	refusal.KindConflict:      http.StatusConflict,
	refusal.KindUnknownSender: http.StatusUnauthorized,
	refusal.KindForbidden:     http.StatusForbidden,
	refusal.KindNotFound:      http.StatusNotFound,
	refusal.KindTooLarge:      http.StatusRequestEntityTooLarge,
	refusal.KindTooFast:       http.StatusTooManyRequests,
	refusal.KindUnavailable:   http.StatusServiceUnavailable,
}

// NewProblem returns a problem for an error that is not a [refusal.Refusal], such as one from the HTTP layer.
func NewProblem(status int, code, detail string) *Problem {
	return &Problem{Status: status, Title: http.StatusText(status), Code: code, Detail: detail}
}

// ProblemOf converts a refusal to a problem. The refusal's kind decides the HTTP status.
func ProblemOf(r *refusal.Refusal) *Problem {
	p := NewProblem(statusOfKind[r.Kind], r.Code, r.Sentence)
	p.Bet = r.Bet
	p.Limit = r.Limit
	p.Amount = r.Amount
	p.RetryAfter = int(math.Ceil(r.RetryAfter.Seconds()))
	return p
}

func (p *Problem) Error() string { return p.Code + ": " + p.Detail }

// GetStatus returns the HTTP status. The API library, Huma, calls it.
func (p *Problem) GetStatus() int { return p.Status }

// GetHeaders returns the response headers that go with the problem: WWW-Authenticate and Retry-After. Huma calls it too.
func (p *Problem) GetHeaders() http.Header {
	header := http.Header{}
	if p.Code == "bad_token" {
		header.Set("WWW-Authenticate", Challenge+`, error="invalid_token"`)
	} else if p.Status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", Challenge)
	}
	if p.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(p.RetryAfter))
	}
	return header
}

// ContentType returns the media type of the response. Huma calls it.
func (p *Problem) ContentType(string) string { return ProblemContentType }
