package wallet

import (
	"bytes"
	"context"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/sabot-games/sabot/internal/people/operators"
)

const (
	// callLimit is how long one attempt can take, if nothing else limits it.
	callLimit = 10 * time.Second
	// largestAnswer is in bytes.
	largestAnswer = 16 << 10
	// callsAtOnce bounds the attempts that are in flight to one wallet, from the outbox and from each round's debits.
	callsAtOnce = 128
	// longestAnswerShown is in characters.
	longestAnswerShown = 160
)

// newTransport returns a transport that uses no proxy, so that a call goes to the wallet's URL and nowhere else.
func newTransport() http.RoundTripper {
	return &http.Transport{
		MaxIdleConnsPerHost: 2 * callsAtOnce, IdleConnTimeout: time.Minute, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: largestAnswer,
	}
}

// post signs a call and makes one attempt at it. It follows no redirect, since it calls the transport itself.
func post(ctx context.Context, transport http.RoundTripper, key *rsa.PrivateKey, to operators.Wallet, call Call) answer {
	if ctx.Err() != nil {
		return answer{fault: "there was no time left to send it"}
	}
	ctx, stop := context.WithTimeout(ctx, callLimit)
	defer stop()
	address := strings.TrimSuffix(to.URL, "/") + pathOf(to.Form, call.Kind)
	request, err := signedRequest(ctx, key, address, SignatureHeader(to.Form), call.body())
	if err != nil {
		return answer{fault: err.Error()}
	}
	got := readAnswer(transport.RoundTrip(request))
	got.wasSent = true
	got.fault = shownText(got.fault, call.token)
	got.Status = shownText(got.Status, call.token)
	return got
}

// signedRequest returns a POST of some JSON, with the body's signature in the named header.
func signedRequest(ctx context.Context, key *rsa.PrivateKey, address, signatureHeader string, body []byte) (*http.Request, error) {
	signature, signErr := Sign(key, body)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err := errors.Join(signErr, err); err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(signatureHeader, signature)
	return request, nil
}

func readAnswer(response *http.Response, err error) answer {
	var body []byte
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	}
	var got answer
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return answer{fault: "no answer in time"}
	case err != nil:
		return answer{fault: "no answer: " + err.Error()}
	case response.StatusCode != http.StatusOK || json.Unmarshal(body, &got) != nil || got.Status == "":
		return answer{fault: fmt.Sprintf("HTTP %d: %s", response.StatusCode, body)}
	}
	return got
}

var (
	statusPattern = regexp.MustCompile(`^RS_[A-Z_]+$`)
	tokenPieces   = regexp.MustCompile(`[A-Za-z0-9]{6,}`)
)

// shownText makes a wallet's words fit to be stored and shown: one short line, without the token that an error page may repeat.
func shownText(text, token string) string {
	if !statusPattern.MatchString(text) {
		text = strings.ReplaceAll(text, token, "[token]")
		// An error page may escape the token's punctuation, as in JSON or a URL.
		for _, piece := range tokenPieces.FindAllString(token, -1) {
			text = strings.ReplaceAll(text, piece, "[token]")
		}
	}
	words := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return !unicode.IsGraphic(r) || unicode.IsSpace(r) })
	return fmt.Sprintf("%.*s", longestAnswerShown, strings.Join(words, " "))
}

// send makes one attempt at a call, and counts it towards its wallet's health.
func (w *Wallets) send(ctx context.Context, call Call) answer {
	if call.User == "" {
		return answer{fault: "it cannot be sent, because its player has been erased"}
	}
	to, key, err := w.addressOf(ctx, call.Operator)
	if err != nil {
		return answer{fault: "it could not be sent: " + err.Error()}
	}
	began := time.Now()
	got := post(ctx, w.Transport, key, to, call)
	if took := time.Since(began); got.wasSent && !errors.Is(ctx.Err(), context.Canceled) {
		w.note(call, got, took)
	}
	return got
}

func (w *Wallets) addressOf(ctx context.Context, operator string) (operators.Wallet, *rsa.PrivateKey, error) {
	if w.Directory.Roster().WalletOf(operator) == nil {
		// Another node may only just have added the wallet.
		_ = w.Directory.Follow(ctx)
	}
	to := w.Directory.Roster().WalletOf(operator)
	if to == nil {
		return operators.Wallet{}, nil, errors.New("the operator has no wallet")
	}
	key, err := w.Keys.current(ctx)
	return *to, key, err
}
