package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
)

// crashedFolder returns a data folder as a killed server leaves it, with commits in the write-ahead log, and a backup of it.
func crashedFolder(t *testing.T) (folder, backup string) {
	running := t.TempDir()
	db := open(t, store.Where{Folder: running}, store.ToServe)
	backup = filepath.Join(t.TempDir(), "backup.db")
	must(t, db.Backup(t.Context(), backup))
	addPlayers(t, db, "a")
	folder = t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(running)))
	return folder, backup
}

func TestADamagedFolderIsRefusedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]struct {
		do    func(database, backup string) error
		cause string
	}{
		"cut to nothing":       {func(database, _ string) error { return os.Truncate(database, 0) }, "cut to 0 bytes"},
		"cut to one byte":      {func(database, _ string) error { return os.Truncate(database, 1) }, "cut to 1 bytes"},
		"deleted":              {func(database, _ string) error { return os.Remove(database) }, "is missing"},
		"replaced by a backup": {func(database, backup string) error { return os.Rename(backup, database) }, "log of another database"},
	} {
		t.Run(name, func(t *testing.T) {
			folder, backup := crashedFolder(t)
			database := filepath.Join(folder, store.FileName)
			logBefore, err := os.ReadFile(database + "-wal")
			must(t, err)
			must(t, damage.do(database, backup))
			for _, purpose := range []store.Purpose{store.ToVisit, store.ToPrepare, store.ToServe} {
				_, err := store.Open(t.Context(), store.Where{Folder: folder}, purpose)
				if err == nil || !strings.Contains(err.Error(), damage.cause) || !strings.Contains(err.Error(), "restore a backup") {
					t.Fatalf("opening it for the purpose %d: %v", purpose, err)
				}
			}
			if logAfter, err := os.ReadFile(database + "-wal"); err != nil || !bytes.Equal(logBefore, logAfter) {
				t.Errorf("the write-ahead log has changed (%v)", err)
			}
		})
	}
}

func TestAnEmptyDatabaseWithoutALogIsRefusedToo(t *testing.T) {
	t.Parallel()
	where := store.Where{Folder: t.TempDir()}
	must(t, open(t, where, store.ToServe).Close())
	must(t, os.Truncate(filepath.Join(where.Folder, store.FileName), 0))
	if _, err := store.Open(t.Context(), where, store.ToServe); err == nil || !strings.Contains(err.Error(), "cut to 0 bytes") {
		t.Errorf("got %v", err)
	}
}

func TestAFolderOpensWholeAfterACrash(t *testing.T) {
	t.Parallel()
	folder, _ := crashedFolder(t)
	db := open(t, store.Where{Folder: folder}, store.ToServe)
	if player := get(t, db, func(tx *store.Tx) (store.Player, error) { return tx.Player(1) }); player.Nickname != "a" {
		t.Errorf("the player is %+v", player)
	}
}

func TestTheWriteAheadLogShrinksAfterASlowReader(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	db := open(t, store.Where{Folder: folder}, store.ToServe)
	write := func(statement string) {
		must(t, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(statement) }))
	}
	megabytes := func() int64 {
		info, err := os.Stat(filepath.Join(folder, store.FileName+"-wal"))
		must(t, err)
		return info.Size() / 1e6
	}
	must(t, db.Read(t.Context(), func(tx *store.Tx) error {
		err := tx.One(`SELECT count(*) FROM journal`, nil, new(int))
		write(`CREATE TABLE ballast AS SELECT zeroblob(50000000) AS bytes`)
		return err
	}))
	grown := megabytes()
	// The first commit copies the log into the database, and the second starts the log again.
	write(`INSERT INTO ballast VALUES (1)`)
	write(`INSERT INTO ballast VALUES (2)`)
	if left := megabytes(); grown < 50 || left > 32 {
		t.Errorf("the log grew to %d MB, and %d MB are left", grown, left)
	}
}
