package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// schema returns the migrations, and whether some are still to be applied. It refuses a newer schema than it knows.
func schema(ctx context.Context, db *sql.DB) (provider *goose.Provider, behind bool, err error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, false, err
	}
	if provider, err = goose.NewProvider(goose.DialectSQLite3, db, files); err != nil {
		return nil, false, err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		err = fmt.Errorf("a newer Sabot wrote it (schema %d; this one knows %d)", stored, known)
	}
	return provider, stored < known, err
}

func migrate(ctx context.Context, db *sql.DB, folder string) error {
	// A server and `sabot staff add` may meet an empty folder at the same moment.
	turn := flock.New(filepath.Join(folder, "migrate.lock"))
	if err := turn.Lock(); err != nil {
		return err
	}
	defer turn.Close()
	provider, behind, err := schema(ctx, db)
	if err != nil || !behind {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func requireCurrentSchema(ctx context.Context, db *sql.DB, _ string) error {
	_, behind, err := schema(ctx, db)
	if err == nil && behind {
		return errors.New("its schema is older than this Sabot's: start the server once to migrate it")
	}
	return err
}
