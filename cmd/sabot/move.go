package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/store"
)

type moveCommand struct {
	Data     string `help:"The data folder, whose server must be stopped (default: ${default})." default:"./sabot-data" placeholder:"DIR"`
	Database string `help:"A PostgreSQL database that Sabot has not used yet." required:"" placeholder:"URL"`
	seedKeyFlag
}

func (c *moveCommand) Run(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.Data, store.FileName)); err != nil {
		return fmt.Errorf("there is no database in %s: %w", c.Data, err)
	}
	if c.Database == "" {
		return errors.New("--database is empty")
	}
	from, err := store.Open(ctx, store.Where{Folder: c.Data, SeedKey: string(c.SeedKey)}, store.ToServe)
	if err != nil {
		return err
	}
	defer from.Close()
	if err := from.Read(ctx, (*store.Tx).CheckSeedKey); err != nil {
		return err
	}
	to, err := store.Open(ctx, store.Where{URL: c.Database, SeedKey: string(c.SeedKey)}, store.ToServe)
	if err != nil {
		return err
	}
	defer to.Close()
	if err := store.Move(ctx, from, to); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Everything is in PostgreSQL now: serve with --database. %s cannot be used any more.\n", c.Data)
	fmt.Fprintf(os.Stderr, "Its %s holds the shoes in play, so keep that secret or delete it.\n", store.FileName)
	fmt.Fprintln(os.Stderr, "Keep any breaks.jsonl and checkpoint.key, which are not in the database. Auditing the copy...")
	return checkpointFlags{}.auditAndPrint(ctx, to)
}
