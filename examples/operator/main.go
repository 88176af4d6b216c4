// Command operator is a minimal operator's site: one page that shows a balance, moves money in and out of Sabot, and
// embeds the tables in an iframe. It has no passwords and takes no real payments. docs/guides/integrate.md
// says how to run it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"
)

func main() {
	address := flag.String("listen", "localhost:8090", "the address of this site")
	server := flag.String("sabot", "http://127.0.0.1:8080", "the address of Sabot")
	table := flag.String("table", "", "the table to open; without one, the lobby")
	flag.Parse()
	client := sabot{*server, os.Getenv("SABOT_KEY")}
	if client.key == "" {
		log.Fatal("set SABOT_KEY to a key from `sabot key add`")
	}
	payments := &paymentLog{sabot: client, latest: map[string]*payment{}}
	s := site{sabot: client, table: *table, payments: payments}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.home)
	mux.HandleFunc("GET /play", s.play)
	mux.HandleFunc("POST /pay", s.pay)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The example is at http://%s\n", *address)
	web := http.Server{Handler: http.NewCrossOriginProtection().Handler(mux), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(web.Serve(listener))
}
