package main

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"html/template"
	"log"
	"net/http"
	"net/url"
)

//go:embed page.html
var markup string

var page = template.Must(template.New("home").Parse(markup))

type site struct {
	sabot    sabot
	table    string
	payments *paymentLog
}

func newSite(client sabot, table string) http.Handler {
	s := site{sabot: client, table: table, payments: &paymentLog{sabot: client, latest: map[string]*payment{}}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /play", s.play)
	mux.HandleFunc("POST /pay", s.pay)
	return mux
}

// homePage is what page.html shows.
type homePage struct {
	Player  string
	Account struct {
		Balance    string
		Protection struct{ Blocked bool }
	}
	// Trouble says why there is no account to show.
	Trouble string
	// Payment is the payment to tell the player about: one with an unknown outcome, or the one that has just been sent.
	Payment payment
	// WasHeld is true if a newer payment was not sent, since the outcome of this one was unknown.
	WasHeld bool
	// NextID is the id of the next payment. It is part of the form, so a form that is submitted twice pays only once.
	NextID string
}

// playerOf stands in for the site's own sign-in.
func playerOf(r *http.Request) string { return cmp.Or(r.FormValue("player"), "demo") }

func (s site) home(w http.ResponseWriter, r *http.Request) {
	view := homePage{Player: playerOf(r), NextID: rand.Text()}
	latest := s.payments.latestOf(view.Player)
	isJustSent := latest.ID == r.FormValue("payment")
	if isJustSent || latest.Outcome == unknown {
		view.Payment = latest
		view.WasHeld = isJustSent && r.Form.Has("held")
	}
	status := http.StatusOK
	if err := s.sabot.post(r.Context(), "/players", fields{"player": view.Player}, &view.Account); err != nil {
		status, view.Trouble = explain(err)
	}
	show(w, status, "home", view)
}

// play serves the iframe's src. A launch link works only once, so every load of the frame is redirected to a new link.
func (s site) play(w http.ResponseWriter, r *http.Request) {
	var launch struct{ URL string }
	here := "http://" + r.Host + "/?player=" + url.QueryEscape(playerOf(r))
	choices := fields{"table": s.table, "language": "en", "lobby_url": here, "cashier_url": here}
	if err := s.sabot.post(r.Context(), "/players/"+url.PathEscape(playerOf(r))+"/launches", choices, &launch); err != nil {
		status, trouble := explain(err)
		show(w, status, "closed", trouble)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, launch.URL, http.StatusSeeOther)
}

func (s site) pay(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 4096)
	wanted := payment{ID: r.FormValue("id"), Player: playerOf(r), Type: r.FormValue("type"), Amount: r.FormValue("amount")}
	// The payment must be finished even if the player leaves the page, which cancels the request's context.
	sent := s.payments.pay(context.WithoutCancel(r.Context()), wanted)
	next := url.Values{"player": {sent.Player}, "payment": {sent.ID}}
	if sent.ID != wanted.ID || sent.Type != wanted.Type || sent.Amount != wanted.Amount {
		next.Set("held", "1")
	}
	http.Redirect(w, r, "/?"+next.Encode(), http.StatusSeeOther)
}

// explain turns an error from Sabot into an HTTP status and a sentence for the player.
func explain(err error) (status int, sentence string) {
	if cause, isRefusal := errors.AsType[*refusal](err); isRefusal && cause.Status != http.StatusUnauthorized {
		return cause.Status, cause.Detail
	}
	log.Printf("Sabot cannot be used; check -sabot and SABOT_KEY: %q", err.Error())
	return http.StatusBadGateway, "The tables cannot be reached at the moment."
}

func show(w http.ResponseWriter, status int, name string, data any) {
	// Back would show a cached copy, with an old balance and a payment id that is already used.
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = page.ExecuteTemplate(w, name, data) // The visitor may have gone.
}
