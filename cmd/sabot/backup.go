package main

import (
	"context"
	"fmt"
	"os"

	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

type backupCommand struct {
	dataFlags

	File string `arg:"" help:"The file to write, which must not exist."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		if err := db.Backup(ctx, c.File); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Wrote %s. Keep it secret: it holds the shoes in play. As %s in an empty data folder, it is restored.\n",
			c.File, store.FileName)
		// The command succeeds even if this entry cannot be written, because a backup is needed most when the database takes no writes.
		err := db.Write(ctx, func(tx *store.Tx) error {
			return tx.Log(store.AuditEntry{Actor: staff.CommandLine, Action: "backup", Subject: c.File})
		})
		if err != nil {
			fmt.Fprintf(os.Stderr, "The backup is whole, but it could not be noted in the audit log: %v\n", err)
		}
		return nil
	})
}
