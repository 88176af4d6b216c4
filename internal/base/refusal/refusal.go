// Package refusal defines the error with which Sabot declines a request. It has a stable code for programs, such as
// "betting_closed", and a sentence for people. Any other error is a fault of the server, and its text is not shown.
package refusal

import (
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/money"
)

// Kind classifies refusals by what the sender can do about them. It decides the HTTP status.
type Kind int

// The kinds. Each is explained at its constructor, such as [Invalid] for KindInvalid.
const (
	KindInvalid Kind = iota
	KindConflict
	KindUnknownSender
	KindForbidden
	KindNotFound
	KindTooLarge
	KindTooFast
	KindUnavailable
)

// Refusal is an error that may be shown to whoever caused it. It never holds a secret.
type Refusal struct {
	Kind     Kind
	Code     string
	Sentence string
	// Bet and Limit are optional. With them, a page can highlight the betting area, and word the refusal in the player's language.
	Bet   string
	Limit money.Amount
	// Amount is the money that a command would move. It is set only if the size of that amount is the reason for the refusal.
	Amount money.Amount
	// RetryAfter is how long the sender should wait before trying again, or 0 if waiting is not known to help.
	RetryAfter time.Duration
}

func (r *Refusal) Error() string { return r.Code + ": " + r.Sentence }

// On sets the bet that the refusal is about, and returns r.
func (r *Refusal) On(bet fmt.Stringer) *Refusal {
	r.Bet = bet.String()
	return r
}

// WithLimit sets the maximum that was exceeded or the minimum that was not reached, and returns r.
func (r *Refusal) WithLimit(limit money.Amount) *Refusal {
	r.Limit = limit
	return r
}

// After sets how long the sender should wait before trying again, and returns r.
func (r *Refusal) After(wait time.Duration) *Refusal {
	r.RetryAfter = wait
	return r
}

// Of returns the refusal that err is or wraps, if there is one.
func Of(err error) (*Refusal, bool) { return errors.AsType[*Refusal](err) }

// CodeOf returns the code of the refusal in err, or "" if there is none.
func CodeOf(err error) string {
	if r, ok := Of(err); ok {
		return r.Code
	}
	return ""
}

// Invalid refuses input that would be wrong at any time.
func Invalid(code, format string, args ...any) *Refusal {
	return refuse(KindInvalid, code, format, args...)
}

// Conflict refuses what the table or the balance does not allow now.
func Conflict(code, format string, args ...any) *Refusal {
	return refuse(KindConflict, code, format, args...)
}

// UnknownSender refuses a sender who is not authenticated.
func UnknownSender(code, format string, args ...any) *Refusal {
	return refuse(KindUnknownSender, code, format, args...)
}

// Forbidden refuses a request that the sender is not permitted to make.
func Forbidden(code, format string, args ...any) *Refusal {
	return refuse(KindForbidden, code, format, args...)
}

// NotFound refuses a request for something that does not exist.
func NotFound(code, format string, args ...any) *Refusal {
	return refuse(KindNotFound, code, format, args...)
}

// TooLarge refuses an oversized message.
func TooLarge(code, format string, args ...any) *Refusal {
	return refuse(KindTooLarge, code, format, args...)
}

// TooFast refuses a sender who is over a rate limit. It asks for a wait of five seconds, which [Refusal.After] can replace.
func TooFast(code, format string, args ...any) *Refusal {
	return refuse(KindTooFast, code, format, args...).After(5 * time.Second)
}

// Unavailable says that the fault is the server's, and that the same request should be sent again.
func Unavailable(code, format string, args ...any) *Refusal {
	return refuse(KindUnavailable, code, format, args...)
}

func refuse(kind Kind, code, format string, args ...any) *Refusal {
	return &Refusal{Kind: kind, Code: code, Sentence: fmt.Sprintf(format, args...)}
}
