package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// Each engine has a folder, and each version a file in both.
//
//go:embed migrations
var migrations embed.FS

// migrate brings the schema up to date, unless the purpose is a visit. It refuses a newer schema than it knows.
// The caller keeps other processes from doing the same meanwhile.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string, purpose Purpose) error {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	switch stored, known, err := provider.GetVersions(ctx); {
	case err != nil || stored == known:
		return err
	case stored > known:
		return fmt.Errorf("a newer Sabot wrote it (schema %d; this one knows %d)", stored, known)
	case purpose == ToVisit:
		return errors.New("its schema is older than this Sabot's: start the server once to migrate it")
	}
	_, err = provider.Up(ctx)
	return err
}
