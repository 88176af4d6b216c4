package main

import (
	"context"
	"fmt"

	"github.com/coreos/go-systemd/v22/journal"

	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

// greet prints the server's address. If there is no admin yet, it also says how to create one.
func greet(ctx context.Context, db *store.Store, address string) error {
	// Every start replaces the previous start's link, even when the new link is not printed.
	invitation, err := staff.InviteFirstAdmin(ctx, db)
	if err != nil {
		return err
	}
	// The link is as good as a password, and systemd would keep it in a log that others can read.
	isLogged, _ := journal.StdoutIsJournalStream() // An error means that JOURNAL_STREAM is not systemd's.
	greeting := fmt.Sprintf("Sabot is dealing at %s\n", address)
	switch {
	case invitation == "":
	case isLogged:
		greeting += "There is no admin yet. As this service's user, and with its --data or --database, run: " +
			"sabot staff add NAME --role admin\n"
	default:
		greeting += fmt.Sprintf("To deal or supervise, create the admin with this one-time link: %s\n", address+staff.FirstAdminPath+invitation)
	}
	// This is a single write, so that a script which reads only the first line does not cause a broken pipe.
	fmt.Print(greeting)
	return nil
}
