package wire

import (
	"math"
	"net/http"
	"strconv"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// Problem is a refusal as RFC 9457 writes it.
type Problem struct {
	Status int          `json:"status"`
	Title  string       `json:"title"`
	Code   string       `json:"code" doc:"Stable, for programs."`
	Detail string       `json:"detail" doc:"A sentence, for people."`
	Bet    string       `json:"bet,omitempty" doc:"The bet that was refused."`
	Limit  money.Amount `json:"limit,omitempty" doc:"The amount that was passed or not reached."`

	RetryAfter int `json:"retry_after,omitempty" doc:"The seconds to wait before trying again, as in the Retry-After header."`
}

// ProblemContentType is the media type of a [Problem].
const ProblemContentType = "application/problem+json"

// Challenge is the WWW-Authenticate header of a 401, as RFC 6750 writes it.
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

// NewProblem returns a problem that is no refusal of Sabot's own.
func NewProblem(status int, code, detail string) *Problem {
	return &Problem{Status: status, Title: http.StatusText(status), Code: code, Detail: detail}
}

// ProblemOf returns a refusal as the API writes it.
func ProblemOf(r *refusal.Refusal) *Problem {
	p := NewProblem(statusOfKind[r.Kind], r.Code, r.Sentence)
	p.Bet, p.Limit = r.Bet, r.Limit
	p.RetryAfter = int(math.Ceil(r.RetryAfter.Seconds()))
	return p
}

func (p *Problem) Error() string { return p.Code + ": " + p.Detail }

// GetStatus gives the API library the status to answer with.
func (p *Problem) GetStatus() int { return p.Status }

// GetHeaders returns the headers that HTTP asks for beside the problem's status. The API library calls it too.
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

// ContentType gives the API library the media type to answer with.
func (p *Problem) ContentType(string) string { return ProblemContentType }
