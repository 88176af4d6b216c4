package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/store"
)

type checkpointCommand struct {
	dataFlags

	File string `arg:"" help:"The file to write. If it is a checkpoint of this database already, it is continued."`
	Key  string `help:"The signing key, which is made if it is missing (default: checkpoint.key in the data folder)." placeholder:"FILE"`
}

func (c *checkpointCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(db *store.Store) error {
		keyPath := cmp.Or(c.Key, filepath.Join(c.folder(), checkpoint.KeyName))
		if _, err := os.Stat(keyPath); errors.Is(err, fs.ErrNotExist) {
			fmt.Fprintf(os.Stderr, "There is no key at %s, so a new one is made.\n", keyPath)
		}
		key, err := checkpoint.LoadKey(keyPath)
		if err != nil {
			return err
		}
		earlier, err := checkpoint.ReadOwn(c.File, key)
		if errors.Is(err, checkpoint.ErrOtherKey) {
			return fmt.Errorf("%s cannot be continued with %s: give --key the key that has signed it, or choose a new name", c.File, keyPath)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return c.cannotContinue(err)
		}
		made, err := checkpoint.Make(ctx, db, key, earlier)
		if errors.Is(err, checkpoint.ErrOtherEra) || errors.Is(err, checkpoint.ErrOtherDatabase) {
			return c.cannotContinue(err)
		}
		if err == nil {
			err = made.Write(c.File, key)
		}
		if err != nil {
			return err
		}
		fmt.Printf("Wrote %s, which covers %d rows. Keep it where the database's administrators cannot change it.\n", c.File, made.Rows())
		fmt.Println("Signer:", made.Signer)
		return nil
	})
}

func (c *checkpointCommand) cannotContinue(cause error) error {
	return fmt.Errorf("%s is there already, and cannot be continued, so choose a new name: %w", c.File, cause)
}
