// Command operator is the smallest site that has Sabot's tables in it: one page with a wallet and a frame.
// It has no passwords and takes no payments. docs/operator.md says how to run it.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"flag"
	"fmt"
	"html/template"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"
)

//go:embed page.html
var markup string

var page = template.Must(template.New("").Parse(markup))

type site struct {
	sabot sabot
	table string
}

func main() {
	address := flag.String("listen", "localhost:8090", "the address of this site")
	server := flag.String("sabot", "http://127.0.0.1:8080", "the address of Sabot")
	table := flag.String("table", "", "the table to open; without one, the lobby")
	flag.Parse()
	s := site{sabot{*server, os.Getenv("SABOT_KEY")}, *table}
	if s.sabot.key == "" {
		log.Fatal("set SABOT_KEY to a key from `sabot key add`")
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("POST /pay", s.pay)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The example is at http://%s\n", *address)
	web := http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(web.Serve(listener))
}

// playerOf stands in for the site's own sign-in.
func playerOf(r *http.Request) string { return cmp.Or(r.FormValue("player"), "demo") }

func (s site) home(w http.ResponseWriter, r *http.Request) {
	var player struct{ Player, Balance string }
	var launch struct{ URL string }
	here := "http://" + r.Host + "/?player=" + url.QueryEscape(playerOf(r))
	err := s.sabot.post(r.Context(), "/players", fields{"player": playerOf(r)}, &player)
	if err == nil {
		choices := fields{"table": s.table, "language": "en", "lobby_url": here, "cashier_url": here}
		err = s.sabot.post(r.Context(), "/players/"+url.PathEscape(player.Player)+"/launches", choices, &launch)
	}
	if err == nil {
		// The form has its transaction's id from the start, so a double click or a retry pays once.
		err = page.Execute(w, fields{"Player": player.Player, "Balance": player.Balance, "Launch": launch.URL, "ID": rand.Text()})
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

// pay is where a real site would move the money in its own books too.
func (s site) pay(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 4096)
	transaction := fields{"id": r.FormValue("id"), "player": playerOf(r), "type": r.FormValue("type"), "amount": r.FormValue("amount")}
	if err := s.sabot.post(r.Context(), "/transactions", transaction, &struct{}{}); err != nil {
		// A reload of this page sends the same id again, which is right if the outcome is unknown.
		w.WriteHeader(http.StatusConflict)
		_ = page.ExecuteTemplate(w, "failure", fields{"Cause": err.Error(), "Player": playerOf(r)}) // The visitor may have gone.
		return
	}
	http.Redirect(w, r, "/?player="+url.QueryEscape(playerOf(r)), http.StatusSeeOther)
}
