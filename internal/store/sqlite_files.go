package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

const (
	// smallestDatabase is one page of the smallest size that SQLite has.
	smallestDatabase = 512
	// The byte at walModeOffset of a database's header is walMode if the database has a write-ahead log.
	walModeOffset, walMode = 18, 2
	restoreAdvice          = "Keep a copy of the folder as it is, and restore a backup into an empty folder"
)

// awaitTurnToPrepare locks a data folder against others who would create or migrate its database. A server and
// `sabot staff add` may meet an empty folder at the same moment.
func awaitTurnToPrepare(path string) (*flock.Flock, error) {
	turn := flock.New(filepath.Join(filepath.Dir(path), "migrate.lock"))
	return turn, turn.Lock()
}

// requireDatabase refuses a folder that has no database, or a damaged one.
func requireDatabase(path string) error {
	exists, err := inspectFiles(path)
	if err == nil && !exists {
		return fmt.Errorf("%w in %s", ErrNoDatabase, filepath.Dir(path))
	}
	return err
}

// createDatabaseIfNew makes an empty database in a folder that has never had one, and refuses a damaged one.
func createDatabaseIfNew(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return unusableFolder(err)
	}
	turn, err := awaitTurnToPrepare(path)
	if err != nil {
		return unusableFolder(err)
	}
	defer turn.Close()
	if exists, err := inspectFiles(path); err != nil || exists {
		return err
	}
	if err := createDatabase(ctx, path); err != nil {
		return unusableFolder(err)
	}
	return nil
}

func unusableFolder(cause error) error {
	return fmt.Errorf("cannot use the data folder (choose another with --data): %w", cause)
}

// inspectFiles looks for damage that SQLite would not report, and must run before SQLite opens the files. SQLite treats an empty
// file as a new database and deletes its write-ahead log. It also applies a log to whatever database lies beside it.
func inspectFiles(path string) (exists bool, _ error) {
	log, err := os.Stat(path + "-wal")
	hasLog := err == nil && log.Size() > 0
	database, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && hasLog:
		return false, fmt.Errorf("%s is missing, and its write-ahead log is still there. %s", path, restoreAdvice)
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case err != nil:
		return false, unusableFolder(err)
	case database.Size() < smallestDatabase:
		return true, fmt.Errorf("%s has been cut to %d bytes, so its data is lost. %s", path, database.Size(), restoreAdvice)
	case hasLog:
		return true, checkOwnsLog(path)
	}
	return true, nil
}

// checkOwnsLog refuses a backup that was copied over a database whose write-ahead log is still there. A backup is known by its
// header, which says that it has no such log.
func checkOwnsLog(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return unusableFolder(err)
	}
	defer file.Close()
	header := make([]byte, walModeOffset+1)
	if _, err := io.ReadFull(file, header); err != nil {
		return unusableFolder(err)
	}
	if header[walModeOffset] != walMode {
		return fmt.Errorf("%s lies beside the write-ahead log of another database. %s", path, restoreAdvice)
	}
	return nil
}

// createDatabase writes the first page under another name, so that no crash can leave an empty file that looks damaged.
func createDatabase(ctx context.Context, path string) error {
	draft := path + ".new"
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := makePrivateFile(draft); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", addressOf(draft, durably+"&_pragma=journal_mode(WAL)"))
	if err != nil {
		return err
	}
	if err := errors.Join(db.PingContext(ctx), db.Close()); err != nil {
		return err
	}
	return renameDurably(draft, path)
}

// makePrivateFile makes a file that only its owner can read, since the journal holds live seeds. SQLite's other files follow
// the mode of the database.
func makePrivateFile(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// renameDurably syncs the folder too, because a name is part of its folder and not of its file.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(to))
}

// SyncFolder returns once the names in a folder would survive a power cut.
func SyncFolder(path string) error {
	// Windows cannot sync a folder.
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
