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

// Backup writes the database as it is at one moment into a new SQLite file, while play goes on. The copy is marked, so that a
// server which starts on it deals from none of its seeds.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already, and a backup replaces nothing", path)
	}
	// The backup gets its real name only once it is complete and marked. It holds live seeds, so only its owner can read it.
	folder, err := os.MkdirTemp(filepath.Dir(path), ".unfinished-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write into the folder %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.RemoveAll(folder)
	draft := filepath.Join(folder, FileName)
	if err := s.copyTo(ctx, draft); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := markAsBackup(ctx, draft); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	return renameDurably(draft, path)
}

func (s *Store) copyTo(ctx context.Context, path string) error {
	if file, isSQLite := s.engine.(*sqlite); isSQLite {
		if err := makePrivateFile(path); err != nil {
			return err
		}
		// This only reads the database, so it keeps no other process from writing.
		_, err := file.writer.db.ExecContext(ctx, `VACUUM INTO ?`, path)
		return err
	}
	return s.copyIntoFolder(ctx, filepath.Dir(path))
}

// markAsBackup adds one to the copy's count of restores. Its commit also syncs the whole file to the disk.
func markAsBackup(ctx context.Context, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	copied, err := sql.Open("sqlite", addressOf(absolute, "_pragma=journal_mode(DELETE)&"+durably))
	if err != nil {
		return err
	}
	_, err = copied.ExecContext(ctx, `UPDATE installation SET restores = restores + 1`)
	return errors.Join(err, copied.Close())
}
