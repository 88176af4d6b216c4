package main

import (
	"cmp"
	"context"

	"github.com/sabot-games/sabot/internal/store"
)

const defaultFolder = "./sabot-data"

// dataFlags say where the database is.
type dataFlags struct {
	Data     string `help:"The data folder (default: ./sabot-data)." placeholder:"DIR"`
	Database string `help:"A PostgreSQL database in place of the folder, such as postgres://sabot@localhost/sabot." placeholder:"URL"`
}

func (f dataFlags) folder() string { return cmp.Or(f.Data, defaultFolder) }

// where returns the location of the database. A PostgreSQL database takes precedence over the folder.
func (f dataFlags) where() store.Where { return store.Where{Folder: f.folder(), URL: f.Database} }

func (f dataFlags) open(ctx context.Context, purpose store.Purpose) (*store.Store, error) {
	return store.Open(ctx, f.where(), purpose)
}

// withStore opens an existing database, calls work and closes it. A server may be using the database meanwhile.
func (f dataFlags) withStore(ctx context.Context, work func(*store.Store) error) error {
	db, err := f.open(ctx, store.ToVisit)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}
