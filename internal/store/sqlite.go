package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	// FileName is the database's name in the data folder.
	FileName = "sabot.db"
	readers  = 4
	// durably makes a commit wait for the disk. On macOS that needs fullfsync, since its fsync leaves the data in the drive's cache.
	durably = "_pragma=synchronous(FULL)&_pragma=fullfsync(ON)&_pragma=checkpoint_fullfsync(ON)"
	// The writer's cache of 16 MB holds the pages that a round of 10,000 players touches. It checkpoints when the write-ahead log
	// reaches the same size, which is about once in such a round. A log that has grown beyond 32 MB, because a slow reader held up
	// the checkpoint, is cut back to that size afterwards. With secure_delete, an erased name does not linger in its page.
	writerOptions = "_pragma=journal_mode(WAL)&" + durably + "&_pragma=foreign_keys(ON)&_txlock=immediate" +
		"&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(4000)&_pragma=journal_size_limit(32000000)&_pragma=temp_store(MEMORY)" +
		"&_pragma=secure_delete(FAST)"
	// mostRowsAtOnce is the most rows in one statement. More save little, and take longer to compile.
	mostRowsAtOnce = 64
)

type sqlite struct {
	path string
	// SQLite takes one writer at a time, so the writers wait for one connection instead of polling for a lock.
	writer, readers *connections
	// claim is the lock on a file that keeps a second server out of the data folder.
	claim *flock.Flock
}

func openSQLite(ctx context.Context, folder string, purpose Purpose) (_ *sqlite, err error) {
	s := &sqlite{claim: flock.New(filepath.Join(folder, "serve.lock"))}
	if s.path, err = filepath.Abs(filepath.Join(folder, FileName)); err != nil {
		return nil, err
	}
	if purpose == ToVisit {
		err = requireDatabase(s.path)
	} else {
		err = createDatabaseIfNew(ctx, s.path)
	}
	if err != nil {
		return nil, err
	}
	if purpose == ToServe {
		// The system drops the lock when the process ends, however it ends.
		if claimed, err := s.claim.TryLock(); err != nil {
			return nil, fmt.Errorf("cannot use the data folder (choose another with --data): %w", err)
		} else if !claimed {
			return nil, fmt.Errorf("another server is already using the data folder %s", folder)
		}
	}
	if err := s.connect(ctx, purpose); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", s.path, err), s.close())
	}
	return s, nil
}

func (s *sqlite) connect(ctx context.Context, purpose Purpose) (err error) {
	if err := s.migrate(ctx, purpose); err != nil {
		return err
	}
	if s.writer, err = connectTo(ctx, addressOf(s.path, writerOptions), 1); err != nil {
		return err
	}
	s.readers, err = connectTo(ctx, addressOf(s.path, "_pragma=query_only(ON)"), readers)
	return err
}

func (s *sqlite) migrate(ctx context.Context, purpose Purpose) error {
	if purpose != ToVisit {
		turn, err := awaitTurnToPrepare(s.path)
		if err != nil {
			return err
		}
		defer turn.Close()
	}
	db, err := sql.Open("sqlite", addressOf(s.path, writerOptions))
	if err != nil {
		return err
	}
	defer db.Close()
	if err := migrate(ctx, db, goose.DialectSQLite3, "sqlite", purpose); err != nil {
		return err
	}
	// Refuse a database that has been moved to PostgreSQL. A server here would deal its shoes a second time, and a key that was
	// revoked here would stay valid there.
	var moved bool
	if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM installation WHERE moved = 1)`).Scan(&moved); err != nil || !moved {
		return err
	}
	return errors.New("it has been moved into PostgreSQL: use --database")
}

func addressOf(absolutePath, options string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(absolutePath), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(10000)&" + options}).String()
}

func (s *sqlite) begin(ctx context.Context, kind mode) (session, error) {
	switch kind {
	case writing:
		return s.writer.begin(context.WithoutCancel(ctx), "BEGIN IMMEDIATE")
	case filling:
		return s.writer.begin(ctx, "BEGIN IMMEDIATE")
	case browsing:
		return s.readers.take(ctx)
	}
	return s.readers.begin(ctx, "BEGIN")
}

// bulkQueries cuts the rows into parts of a few sizes, so that only a few statements are ever compiled.
func (s *sqlite) bulkQueries(rows BulkRows) iter.Seq2[string, []any] {
	width := len(rows.columns)
	row := "(?" + strings.Repeat(",?", width-1) + ")"
	return func(yield func(string, []any) bool) {
		values := rows.values
		for size := mostRowsAtOnce; size > 0; size /= 8 {
			for ; len(values) >= size*width; values = values[size*width:] {
				if !yield("VALUES "+row+strings.Repeat(","+row, size-1), values[:size*width]) {
					return
				}
			}
		}
	}
}

func (s *sqlite) close() error {
	return errors.Join(s.readers.close(), s.writer.close(), s.claim.Unlock())
}
