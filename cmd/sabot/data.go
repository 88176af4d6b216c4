package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/store"
)

const defaultFolder = "./sabot-data"

// dataFlags say where the database is.
type dataFlags struct {
	Data     string `help:"The data folder (default: ./sabot-data)." placeholder:"DIR"`
	Database string `help:"A PostgreSQL database in place of the folder, such as postgres://sabot@localhost/sabot." placeholder:"URL"`
	seedKeyFlag
}

type seedKeyFlag struct {
	SeedKey seedKey `help:"A file with the key under which the journal is encrypted." env:"SABOT_SEED_KEY_FILE" placeholder:"FILE"`
}

// seedKey is the secret under which the journal is encrypted. Its flag gives the path of a file, and not the secret itself.
type seedKey string

const shortestSeedKey, largestSeedKeyFile = 32, 1 << 20

// UnmarshalText takes the flag's value as a path, and reads the secret from that file.
func (k *seedKey) UnmarshalText(path []byte) error {
	text, err := textfile.Read(string(path), largestSeedKeyFile)
	if err != nil {
		return err
	}
	words := strings.Fields(string(text))
	if len(words) != 1 || len(words[0]) < shortestSeedKey {
		return fmt.Errorf("%s must hold one random word of at least %d characters: `openssl rand -hex 32` makes one", path, shortestSeedKey)
	}
	*k = seedKey(words[0])
	return nil
}

func (f dataFlags) folder() string { return cmp.Or(f.Data, defaultFolder) }

// where returns the location of the database. A PostgreSQL database takes precedence over the folder.
func (f dataFlags) where() store.Where {
	return store.Where{Folder: f.folder(), URL: f.Database, SeedKey: string(f.SeedKey)}
}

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
