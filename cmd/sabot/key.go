package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/sabot-games/sabot/internal/people"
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

type keyAddCommand struct{ namedKey }

func (c *keyAddCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		key, err := people.AddKey(ctx, db, people.CommandLine, c.Name)
		if err == nil {
			fmt.Fprintln(os.Stderr, "This key can move any player's money. It is shown only this once:")
			fmt.Println(key)
		}
		return err
	})
}

type keyRevokeCommand struct{ namedKey }

func (c *keyRevokeCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error { return people.RevokeKey(ctx, db, people.CommandLine, c.Name) })
}

type keyListCommand struct{ dataFlags }

func (c *keyListCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		keys, err := store.Get(ctx, db, (*store.Tx).Keys)
		for _, key := range keys {
			fmt.Printf("%s\t%s\t%s\n", key.Name, key.CreatedAt.Format(time.DateOnly), map[bool]string{false: "live", true: "revoked"}[key.Revoked])
		}
		return err
	})
}
