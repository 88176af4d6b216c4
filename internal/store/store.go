// Package store keeps everything durable in one SQLite file. All reading and writing happens in a [Tx].
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	// FileName is the database's name in the data folder.
	FileName = "sabot.db"
	readers  = 4
)

// Store is an open database.
type Store struct {
	// SQLite takes one writer at a time, so the writers wait for one connection instead of polling for a lock.
	writer *sql.DB
	reader *sql.DB
	claim  *flock.Flock
}

// Serve opens the database for a server, of which a data folder has one at a time.
func Serve(ctx context.Context, folder string) (*Store, error) {
	if err := makeFolder(folder); err != nil {
		return nil, err
	}
	// The system drops the lock when the process ends, however it ends.
	claim := flock.New(filepath.Join(folder, "serve.lock"))
	if claimed, err := claim.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	} else if !claimed {
		return nil, fmt.Errorf("another server is already using the data folder %s", folder)
	}
	s, err := Open(ctx, folder)
	if err != nil {
		return nil, errors.Join(err, claim.Unlock())
	}
	s.claim = claim
	return s, nil
}

// Open opens the database in folder, beside a server or not. It makes and migrates the database as needed.
func Open(ctx context.Context, folder string) (*Store, error) {
	if err := makeFolder(folder); err != nil {
		return nil, err
	}
	// The journal holds live seeds, so only the owner may read it. SQLite's other files follow this one's mode.
	// An existing file is not opened here, because closing it would drop this process's locks on it.
	file, err := os.OpenFile(filepath.Join(folder, FileName), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot use the data folder: %w", err)
	}
	return connect(ctx, folder, migrate)
}

// OpenExisting opens a database that must be there already, and migrates nothing.
func OpenExisting(ctx context.Context, folder string) (*Store, error) {
	if _, err := os.Stat(filepath.Join(folder, FileName)); err != nil {
		return nil, fmt.Errorf("there is no database in %s: %w", folder, err)
	}
	return connect(ctx, folder, requireCurrentSchema)
}

func makeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("cannot use the data folder: %w", err)
	}
	return nil
}

func connect(ctx context.Context, folder string, prepare func(context.Context, *sql.DB, string) error) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if err != nil {
		return nil, err
	}
	s := &Store{}
	const durable = "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_txlock=immediate"
	if s.writer, err = sql.Open("sqlite", addressOf(path, durable)); err != nil {
		return nil, err
	}
	if s.reader, err = sql.Open("sqlite", addressOf(path, "_pragma=query_only(ON)")); err != nil {
		return nil, errors.Join(err, s.writer.Close())
	}
	s.writer.SetMaxOpenConns(1)
	s.reader.SetMaxOpenConns(readers)
	s.reader.SetMaxIdleConns(readers)
	if err := prepare(ctx, s.writer, folder); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func addressOf(absolutePath, options string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(absolutePath), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(10000)&" + options}).String()
}

// Close closes the database and lets another server have the folder.
func (s *Store) Close() error {
	err := errors.Join(s.reader.Close(), s.writer.Close())
	if s.claim != nil {
		err = errors.Join(err, s.claim.Unlock())
	}
	return err
}
