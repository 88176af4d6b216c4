package main

import (
	"context"
	"fmt"

	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/store"
)

func greet(ctx context.Context, db *store.Store, address string) error {
	invitation, err := people.InviteFirstAdmin(ctx, db)
	if err != nil {
		return err
	}
	// One write, so that whoever reads only the first line does not break the pipe.
	greeting := fmt.Sprintf("Sabot is dealing at %s\n", address)
	if invitation != "" {
		greeting += fmt.Sprintf("To deal or supervise, create the admin with this one-time link: %s\n", address+people.FirstAdminPath+invitation)
	}
	fmt.Print(greeting)
	return nil
}
