// Package wallettest is an operator's wallet for tests. It checks what it is sent, and can act each fault of real wallets.
package wallettest

import (
	"bytes"
	"context"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/money"
)

// Request is a call as the wallet gets it.
type Request struct {
	// Kind is the last part of the path, such as "bet".
	Kind        string `json:"-"`
	User        string `json:"user"`
	Token       string `json:"token"`
	GameCode    string `json:"game_code"`
	ID          string `json:"transaction_uuid"`
	Reference   string `json:"reference_transaction_uuid"`
	Round       string `json:"round"`
	RoundClosed bool   `json:"round_closed"`
	Amount      int64  `json:"amount"`
	Currency    string `json:"currency"`
}

// Wallet is an [http.Handler]. As an [http.RoundTripper] it needs no network, and so works on a test's own clock.
type Wallet struct {
	Form string
	// Keys check Sabot's signatures. Without any, nothing is checked.
	Keys []*rsa.PublicKey
	// IsSloppy makes it act like the real wallets in books.go.
	IsSloppy bool
	// Delay is how long every answer takes.
	Delay time.Duration

	mu     sync.Mutex
	books  books
	faults func(Request) Fault
	// reached is closed when the wallet has carried out the awaited number of calls.
	awaited int
	reached chan struct{}
}

// Await returns once the wallet has carried out so many calls in all, or the context has ended.
func (w *Wallet) Await(ctx context.Context, calls int) {
	w.mu.Lock()
	reached := make(chan struct{})
	w.awaited, w.reached = calls, reached
	w.wakeIfReached()
	w.mu.Unlock()
	select {
	case <-reached:
	case <-ctx.Done():
	}
}

func (w *Wallet) wakeIfReached() {
	if w.reached != nil && len(w.books.done) >= w.awaited {
		close(w.reached)
		w.reached = nil
	}
}

// Deposit changes a user's balance.
func (w *Wallet) Deposit(user string, amount money.Amount) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.books.open()
	w.books.balances[user] += int64(amount) * partsPerCent
}

// Balance returns what a user has.
func (w *Wallet) Balance(user string) money.Amount {
	w.mu.Lock()
	defer w.mu.Unlock()
	return money.Amount(w.books.balances[user] / partsPerCent)
}

// Done returns the calls that the wallet has carried out, each once, and the breaches of the protocol that it has seen.
func (w *Wallet) Done() (calls []Request, breaches []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.books.done), slices.Clone(w.books.breaches)
}

func (w *Wallet) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	response, err := w.RoundTrip(r)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer response.Body.Close()
	maps.Copy(out.Header(), response.Header)
	out.WriteHeader(response.StatusCode)
	_, _ = io.Copy(out, response.Body)
}

// RoundTrip answers a call.
func (w *Wallet) RoundTrip(r *http.Request) (*http.Response, error) {
	request, status := w.read(r)
	if status != "" {
		return respond(http.StatusOK, `{"status": "`+status+`"}`), nil
	}
	if !wait(r.Context(), w.Delay) {
		return nil, r.Context().Err()
	}
	switch fault := w.faultOf(request); fault {
	case NoConnection:
		return nil, errors.New("connection refused")
	case Hangs, AnswerLate:
		if fault == AnswerLate {
			w.carryOut(request)
		}
		<-r.Context().Done()
		return nil, r.Context().Err()
	case AnswerLost:
		w.carryOut(request)
		return nil, io.ErrUnexpectedEOF
	case ArrivesLate:
		time.AfterFunc(LateBy, func() { w.carryOut(request) })
		return respond(http.StatusGatewayTimeout, "upstream timed out"), nil
	case TimeoutAfterDoing:
		w.carryOut(request)
		return respond(http.StatusOK, `{"status": "RS_ERROR_TIMEOUT"}`), nil
	default:
		if failure := failureOf(fault, request); failure != nil {
			return failure, nil
		}
		return respond(http.StatusOK, w.carryOut(request)), nil
	}
}

// read returns a request, or the status that refuses it.
func (w *Wallet) read(r *http.Request) (request Request, status string) {
	body, _ := io.ReadAll(r.Body)
	if len(w.Keys) > 0 && !wallet.IsSigned(w.Keys, body, r.Header.Get(wallet.SignatureHeader(w.Form))) {
		return request, "RS_ERROR_INVALID_SIGNATURE"
	}
	request.Kind = path.Base(r.URL.Path)
	folder := "transaction"
	if w.Form == operators.Caleta {
		folder = "wallet"
	} else if request.Kind == "balance" {
		folder = "user"
	}
	var compact bytes.Buffer
	isCompact := json.Compact(&compact, body) == nil && compact.Len() == len(body) && !bytes.Contains(body, []byte(`\u00`))
	if json.Unmarshal(body, &request) != nil || !isCompact || path.Base(path.Dir(r.URL.Path)) != folder {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.books.breach("%s is sent %s", r.URL.Path, body)
		return request, "RS_ERROR_WRONG_SYNTAX"
	}
	return request, ""
}

func (w *Wallet) carryOut(request Request) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	status, balance := w.books.carryOut(request, w.IsSloppy), w.books.balances[request.User]
	w.wakeIfReached()
	if w.IsSloppy && balance > 1 {
		// Such a wallet counts in floating point.
		balance--
	}
	return fmt.Sprintf(`{"status": %q, "balance": %d}`, status, balance)
}

func respond(status int, body string) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
}

func wait(ctx context.Context, delay time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(delay):
		return true
	}
}
