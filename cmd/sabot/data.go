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

// open ignores the folder if there is a database.
func (f dataFlags) open(ctx context.Context, purpose store.Purpose) (*store.Store, error) {
	return store.Open(ctx, store.Where{Folder: f.folder(), URL: f.Database}, purpose)
}

// withStore does work on a database that must be there already.
func (f dataFlags) withStore(ctx context.Context, work func(*store.Store) error) error {
	db, err := f.open(ctx, store.ToVisit)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}
