package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes the database as it is at one moment into a new file, while play goes on. The copy is marked, so that a
// server which starts on it deals from none of its seeds.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already, and a backup replaces nothing", path)
	}
	// Until it is whole and marked it has another name. It holds live seeds, so only its owner can read it.
	draft, err := os.CreateTemp(filepath.Dir(path), ".unfinished-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write into the folder %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	// This only reads the database, so it keeps no other process from writing.
	if _, err := s.writer.ExecContext(ctx, `VACUUM INTO ?`, draft.Name()); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := markAsBackup(ctx, draft.Name()); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	return os.Rename(draft.Name(), path)
}

// markAsBackup also has the whole file written to the disk, which its commit waits for.
func markAsBackup(ctx context.Context, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	copied, err := sql.Open("sqlite", addressOf(absolute, "_pragma=journal_mode(DELETE)&_pragma=synchronous(FULL)"))
	if err != nil {
		return err
	}
	_, err = copied.ExecContext(ctx, `UPDATE installation SET restores = restores + 1`)
	return errors.Join(err, copied.Close())
}
