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

// open opens the PostgreSQL database if one is named, and otherwise the data folder.
func (f dataFlags) open(ctx context.Context, purpose store.Purpose) (*store.Store, error) {
	return store.Open(ctx, store.Where{Folder: f.folder(), URL: f.Database}, purpose)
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
