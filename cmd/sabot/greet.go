package main

import (
	"fmt"

	"github.com/coreos/go-systemd/v22/journal"

	"github.com/sabot-games/sabot/internal/app"
)

// greet prints the server's address. If there is no admin yet, it also says how to create one.
func greet(server app.Greeting) {
	// The link is as good as a password, and systemd would keep it in a log that others can read.
	isLogged, _ := journal.StdoutIsJournalStream() // An error means that JOURNAL_STREAM is not systemd's.
	greeting := fmt.Sprintf("Sabot is dealing at %s\n", server.URL)
	switch {
	case server.FirstAdminLink == "":
	case isLogged:
		greeting += "There is no admin yet. As this service's user, and with its --data or --database, run: " +
			"sabot staff add NAME --role admin\n"
	default:
		greeting += fmt.Sprintf("To deal or supervise, create the admin with this one-time link: %s\n", server.FirstAdminLink)
	}
	// This is a single write, so that a script which reads only the first line does not cause a broken pipe.
	fmt.Print(greeting)
}
