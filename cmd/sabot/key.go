package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

type keyCommand struct {
	Add    keyAddCommand    `cmd:"" help:"Make a key and print it. Works beside a running server."`
	Revoke keyRevokeCommand `cmd:"" help:"End a key at once."`
	List   keyListCommand   `cmd:"" help:"List the keys' names."`
}

type namedKey struct {
	dataFlags

	Name string `arg:"" help:"The key's name, of up to 40 characters."`
}

type keyAddCommand struct {
	namedKey
	Operator string `help:"The operator whose players the key reaches (default: ${default})." default:"default" placeholder:"ID"`
}

func (c *keyAddCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		key, err := operators.AddKey(ctx, db, staff.CommandLine, c.Operator, c.Name)
		if err == nil {
			fmt.Fprintf(os.Stderr, "This key can move the money of any player of the operator %q. It is shown only this once:\n", c.Operator)
			fmt.Println(key)
		}
		return err
	})
}

type keyRevokeCommand struct{ namedKey }

func (c *keyRevokeCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error { return operators.RevokeKey(ctx, db, staff.CommandLine, c.Name) })
}

type keyListCommand struct{ dataFlags }

func (c *keyListCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		keys, err := store.Get(ctx, db, operators.Keys)
		for _, key := range keys {
			state := "live"
			if key.Revoked {
				state = "revoked"
			}
			// The default operator is left out, because scripts rely on its keys having three columns.
			if key.Operator != store.DefaultOperator {
				state += "\t" + key.Operator
			}
			fmt.Printf("%s\t%s\t%s\n", key.Name, key.CreatedAt.Format(time.DateOnly), state)
		}
		return err
	})
}
