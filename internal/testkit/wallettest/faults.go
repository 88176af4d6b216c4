package wallettest

import (
	"net/http"
	"strings"
	"time"
)

// Fault is what goes wrong with one attempt.
type Fault int

// The faults. Only those that say so move money.
const (
	None Fault = iota
	// NoConnection, PlainText400, Error500, Redirect, EndlessAnswer and StatusUnknown fail in the way that they name.
	NoConnection
	PlainText400
	Error500
	Redirect
	EndlessAnswer
	StatusUnknown
	// Hangs gives no answer until the caller gives up.
	Hangs
	// AnswerLost, AnswerLate and TimeoutAfterDoing move the money.
	AnswerLost
	AnswerLate
	TimeoutAfterDoing
	// ArrivesLate fails, and is carried out [LateBy] afterwards. A bet's rollback then comes first.
	ArrivesLate
	// DatabaseDown answers a rollback with RS_OK and a balance of 0.
	DatabaseDown
	// LimitReached and TokenExpired refuse a bet.
	LimitReached
	TokenExpired
	// Faults is their number.
	Faults
)

// LateBy is longer than a table's accept_time, and shorter than the minute after which a rollback is repeated.
const LateBy = 20 * time.Second

// SetFaults sets the function that chooses each attempt's fault. It is called under the wallet's lock, and can be nil.
func (w *Wallet) SetFaults(choose func(Request) Fault) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults = choose
}

func (w *Wallet) faultOf(request Request) Fault {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.books.open()
	w.books.checkSame(request)
	if w.faults == nil {
		return None
	}
	return w.faults(request)
}

// failureOf returns the answer of a fault that moves nothing, or nil if the fault does not apply to that kind of call.
func failureOf(fault Fault, request Request) *http.Response {
	isBet := request.Kind == "bet"
	switch {
	case fault == PlainText400:
		return respond(http.StatusBadRequest, "bad request with the token "+request.Token)
	case fault == Error500:
		return respond(http.StatusInternalServerError, `{"status": "RS_OK"}`)
	case fault == Redirect:
		response := respond(http.StatusTemporaryRedirect, "")
		response.Header.Set("Location", "/elsewhere")
		return response
	case fault == EndlessAnswer:
		return respond(http.StatusOK, `{"status": "RS_OK", "user": "`+strings.Repeat("x", 1<<20)+`"}`)
	case fault == StatusUnknown:
		return respond(http.StatusOK, `{"status": "RS_ERROR_UNKNOWN"}`)
	case fault == DatabaseDown && request.Kind == "rollback":
		return respond(http.StatusOK, `{"status": "RS_OK", "balance": 0}`)
	case fault == LimitReached && isBet:
		return respond(http.StatusOK, `{"status": "RS_ERROR_LIMIT_REACHED"}`)
	case fault == TokenExpired && isBet:
		return respond(http.StatusOK, `{"status": "RS_ERROR_TOKEN_EXPIRED"}`)
	}
	return nil
}
