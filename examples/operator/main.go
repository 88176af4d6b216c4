// Command operator is a minimal operator's site: one page that shows a balance, and embeds the tables in an iframe. It moves money
// in and out of Sabot or, with -wallet, keeps it in a seamless wallet of its own. It has no passwords and takes no real payments.
// docs/guides/integrate.md and docs/guides/wallet.md say how to run it.
package main

import (
	"cmp"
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
	table := flag.String("table", "", "the table to open; without one, the lobby, or with -wallet the table baccarat")
	hasWallet := flag.Bool("wallet", false, "keep the players' money in this site's own wallet")
	flag.Parse()
	var handler http.Handler
	var err error
	if *hasWallet {
		token := setting("SABOT_ADMIN", "a token from `sabot staff add NAME --role admin`")
		handler, err = newWalletSite(context.Background(), *server, token, "http://"+*address, cmp.Or(*table, "baccarat"))
	} else {
		handler = newSite(sabot{*server, setting("SABOT_KEY", "a key from `sabot key add`")}, *table)
	}
	if err != nil {
		log.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The example is at http://%s\n", *address)
	web := http.Server{Handler: http.NewCrossOriginProtection().Handler(handler), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(web.Serve(listener))
}

// setting returns an environment variable, and ends the program if it is not set.
func setting(name, meaning string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatalf("set %s to %s", name, meaning)
	}
	return value
}
