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
	sabot sabot
	table string
	books *books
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
	// Payment is one of unknown outcome, or the one that has just been sent.
	Payment payment
	// WasHeld is true if a newer payment was not sent, since the outcome of this one was unknown.
	WasHeld bool
	// NextID is in the form from the start, so that a double click pays once.
	NextID string
}

// playerOf stands in for the site's own sign-in.
func playerOf(r *http.Request) string { return cmp.Or(r.FormValue("player"), "demo") }

func (s site) home(w http.ResponseWriter, r *http.Request) {
	view, status := homePage{Player: playerOf(r), NextID: rand.Text()}, http.StatusOK
	if latest := s.books.latestOf(view.Player); latest.Outcome == unknown || latest.ID == r.FormValue("payment") {
		view.Payment, view.WasHeld = latest, latest.ID == r.FormValue("payment") && r.Form.Has("held")
	}
	if err := s.sabot.post(r.Context(), "/players", fields{"player": view.Player}, &view.Account); err != nil {
		status, view.Trouble = explain(err)
	}
	show(w, status, "home", view)
}

// play is the frame's address. A launch link works once, so each load of the frame is sent on to a new one.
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
	// The answer is needed even if the player leaves the page meanwhile.
	sent := s.books.pay(context.WithoutCancel(r.Context()), wanted)
	next := url.Values{"player": {sent.Player}, "payment": {sent.ID}}
	if sent.ID != wanted.ID || sent.Type != wanted.Type || sent.Amount != wanted.Amount {
		next.Set("held", "1")
	}
	http.Redirect(w, r, "/?"+next.Encode(), http.StatusSeeOther)
}

// explain returns a status and a sentence for the player.
func explain(err error) (status int, sentence string) {
	if cause, isRefusal := errors.AsType[*refusal](err); isRefusal && cause.Status != http.StatusUnauthorized {
		return cause.Status, cause.Detail
	}
	log.Printf("Sabot cannot be used; check -sabot and SABOT_KEY: %q", err.Error())
	return http.StatusBadGateway, "The tables cannot be reached at the moment."
}

func show(w http.ResponseWriter, status int, name string, data any) {
	// A stored copy, which Back would show, has an old balance and a payment's id that has been used.
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = page.ExecuteTemplate(w, name, data) // The visitor may have gone.
}
