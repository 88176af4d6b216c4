package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/store"
)

type staffCommand struct {
	Add   staffAddCommand   `cmd:"" help:"Add a member of staff and print their API token. Works beside a running server."`
	Token staffTokenCommand `cmd:"" help:"Replace a lost or leaked API token."`
}

type staffAddCommand struct {
	dataFlags

	Name string    `arg:"" help:"The name that players see, of up to 40 characters."`
	Role game.Role `help:"One of ${enum}." enum:"dealer,supervisor,admin" required:""`
}

func (c *staffAddCommand) Run(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.Data, store.FileName)); err != nil {
		fmt.Fprintf(os.Stderr, "There is no database in %s, so a new one is made. For a server's own, give its --data.\n", c.Data)
	}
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

type staffTokenCommand struct {
	dataFlags

	Name string `arg:"" help:"The member of staff."`
}

func (c *staffTokenCommand) Run(ctx context.Context) error {
	db, err := store.OpenExisting(ctx, c.Data)
	if err != nil {
		return err
	}
	defer db.Close()
	token, err := people.ReplaceStaffToken(ctx, db, c.Name)
	if err == nil {
		fmt.Println(token)
	}
	return err
}
