package wire

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/refusal"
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
}

// ProblemContentType is the media type of a [Problem].
const ProblemContentType = "application/problem+json"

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
	return p
}

func (p *Problem) Error() string { return p.Code + ": " + p.Detail }

// GetStatus gives the API library the status to answer with.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType gives the API library the media type to answer with.
func (p *Problem) ContentType(string) string { return ProblemContentType }
