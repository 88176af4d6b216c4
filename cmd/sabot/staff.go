package main

import (
	"context"
	"fmt"
	"os"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/store"
)

type staffCommand struct {
	Add staffAddCommand `cmd:"" help:"Add a member of staff and print their API token. Works beside a running server."`
}

type staffAddCommand struct {
	dataFlags

	Name string    `arg:"" help:"The name that players see, of up to 40 characters."`
	Role game.Role `help:"One of ${enum}." enum:"dealer,supervisor,admin" required:""`
}

func (c *staffAddCommand) Run(ctx context.Context) error {
	db, err := store.Open(ctx, c.Data)
	if err != nil {
		return err
	}
	defer db.Close()
	token, err := people.AddStaff(ctx, db, c.Name, c.Role)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Added %q as %s in %s. The token is shown only this once:\n", c.Name, c.Role, c.Data)
	fmt.Println(token)
	return nil
}
