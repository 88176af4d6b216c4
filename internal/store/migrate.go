package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// Each engine has a folder, and each format a file in both. A file runs in one transaction, together with the note that it
// has run, so a migration that is killed leaves nothing behind and starts again at the next start.
//
//go:embed migrations
var migrations embed.FS

func migrationsFor(db *sql.DB, dialect goose.Dialect, folder string) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, db, files)
}

// migrate creates the schema in an empty database, unless the purpose is [ToVisit]. It refuses a newer format than it knows.
//
// Only a server upgrades an older format. The other commands run beside a server, which may be an older one, so they take the
// database as it is. The caller keeps other processes from migrating meanwhile, and holds the claim if it is a server.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string, purpose Purpose) error {
	provider, err := migrationsFor(db, dialect, folder)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil || stored == known:
		return err
	case stored > known:
		return fmt.Errorf("a newer Sabot wrote it (schema %d; this one knows %d)", stored, known)
	case stored == 0 && purpose == ToVisit:
		return fmt.Errorf("%w: no Sabot has used it yet", ErrNoDatabase)
	case stored == 0:
		_, err = provider.Up(ctx)
		return err
	case purpose == ToVisit || purpose == ToPrepare:
		return nil
	}
	if dialect == goose.DialectPostgres {
		if err := requireNoOtherServer(ctx, db); err != nil {
			return err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("the upgrade from format %d to %d failed: %w", stored, known, err)
	}
	return nil
}

// requireNoOtherServer refuses to upgrade a PostgreSQL database under an older server. Holding [serverLock] does not prove
// that there is none: nodes share that lock, and a server loses it when PostgreSQL restarts. So this counts the lock's holders,
// and also looks for a connected server that has a lease.
func requireNoOtherServer(ctx context.Context, db *sql.DB) error {
	const query = `
		SELECT (
			SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
			WHERE datname = current_database() AND locktype = 'advisory' AND granted
				AND (CAST(classid AS BIGINT) << 32 | CAST(objid AS BIGINT)) = ` + lockKey + `
		) > 1 OR EXISTS (
			SELECT 1 FROM leases JOIN pg_stat_activity ON application_name = CAST(?2 AS TEXT) || node
			WHERE datname = current_database()
		)`
	var inUse bool
	if err := db.QueryRowContext(ctx, numbered(query), serverLock, applicationOf("")).Scan(&inUse); err != nil {
		return err
	}
	if inUse {
		return errors.New("an older Sabot is still using it: stop every node, and then start the new ones, which upgrade it")
	}
	return nil
}

// createFile makes an empty SQLite database of a format, which need not be the latest.
func createFile(ctx context.Context, path string, format int64) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := makePrivateFile(absolute); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", addressOf(absolute, writerOptions))
	if err != nil {
		return err
	}
	defer db.Close()
	provider, err := migrationsFor(db, goose.DialectSQLite3, "sqlite")
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, format)
	return err
}

// format returns the number of the last migration that the database has had.
func (tx *Tx) format() (format int64, err error) {
	err = tx.One(`SELECT max(version_id) FROM `+goose.DefaultTablename, nil, &format)
	return format, err
}

// IsOutdated reports whether the database has an older format, which the next server to start will upgrade.
func (tx *Tx) IsOutdated() (bool, error) {
	stored, formatErr := tx.format()
	files, err := migrations.ReadDir("migrations/sqlite")
	return stored < int64(len(files)), errors.Join(formatErr, err)
}
