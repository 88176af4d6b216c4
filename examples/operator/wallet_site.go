package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"log"
	"net/http"
	"strings"
	"time"
)

// operatorID is this site's id at Sabot.
const operatorID = "example"

//go:embed wallet.html
var walletMarkup string

var walletPage = template.Must(template.New("home").Parse(walletMarkup))

// walletSite is the site whose players' money stays in its own wallet.
type walletSite struct {
	sabot, table string
	key          *rsa.PrivateKey
	wallet       *wallet
}

// newWalletSite does what a studio's admin and an operator would otherwise do by mail: it exchanges their keys.
func newWalletSite(ctx context.Context, sabot, adminToken, origin, table string) (http.Handler, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, err
	}
	settings := map[string]any{
		"name": "Example", "currencies": []string{"EUR"}, "frame_origins": []string{origin},
		"wallet": fields{"url": origin + "/wallet", "form": "hub88", "public_key": publicPEM(key)},
	}
	var keys struct {
		Current string `json:"public_key"`
		Next    string `json:"next_public_key"`
	}
	s := &walletSite{sabot: sabot, table: table, key: key}
	asAdmin := func(r *http.Request, _ []byte) error {
		r.Header.Set("Authorization", "Bearer "+adminToken)
		return nil
	}
	if err := s.call(ctx, "PUT /admin/operators/"+operatorID, settings, asAdmin, &struct{}{}); err != nil {
		return nil, err
	}
	if err := s.call(ctx, "GET /signing-key", nil, asAdmin, &keys); err != nil {
		return nil, err
	}
	s.wallet = newWallet(publicKeysIn(keys.Current + keys.Next))
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /balance", s.balance)
	mux.HandleFunc("GET /token", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, s.wallet.newToken(playerOf(r))) })
	mux.HandleFunc("GET /play", s.play)
	mux.Handle("POST /wallet/{folder}/{kind}", s.wallet)
	return mux, nil
}

func (s *walletSite) home(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	_ = walletPage.Execute(w, fields{"Player": playerOf(r), "Frame": rand.Text()}) // The visitor may have gone.
}

func (s *walletSite) balance(w http.ResponseWriter, r *http.Request) {
	parts := s.wallet.balanceOf(playerOf(r))
	w.Header().Set("Cache-Control", "no-store")
	_, _ = fmt.Fprintf(w, "%d.%02d", parts/partsPerEuro, parts%partsPerEuro/(partsPerEuro/100))
}

// play serves the iframe's src, with a new token and a new launch link each time.
func (s *walletSite) play(w http.ResponseWriter, r *http.Request) {
	user := playerOf(r)
	launch := fields{
		"operator_id": operatorID, "user": user, "token": s.wallet.newToken(user), "game_code": s.table,
		"currency": "EUR", "lang": "en", "country": "DE", "platform": "GPL_DESKTOP",
	}
	signed := func(r *http.Request, body []byte) error {
		signature, err := sign(s.key, body)
		r.Header.Set(signatureHeader, signature)
		return err
	}
	var link struct{ URL string }
	if err := s.call(r.Context(), "POST /hub88/game/url", launch, signed, &link); err != nil {
		log.Printf("the launch failed: %q", err.Error())
		show(w, http.StatusBadGateway, "closed", "The table cannot be opened at the moment.")
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, link.URL, http.StatusSeeOther)
}

// call sends a request to a route of Sabot's, such as "GET /signing-key". The function authorise adds a header to it.
func (s *walletSite) call(ctx context.Context, route string, body any, authorise func(*http.Request, []byte) error, answer any) error {
	method, path, _ := strings.Cut(route, " ")
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, method, s.sabot+"/api/v1"+path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if err := authorise(request, text); err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		why, _ := io.ReadAll(io.LimitReader(response.Body, 1000))
		return fmt.Errorf("%s gets %s: %s", route, response.Status, why)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}
