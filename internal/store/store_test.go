package store

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// These are for the tests outside the package.

var Tables = tablesOf(2)

func (s *Store) MostConnections() int {
	p := s.engine.(*postgres)
	return p.writers.Stats().MaxOpenConnections + p.readers.Stats().MaxOpenConnections + p.control.Stats().MaxOpenConnections
}

func open(t *testing.T, folder string) *Store {
	t.Helper()
	s, err := Open(t.Context(), Where{Folder: folder}, ToPrepare)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestCommitsAreDurableAndTheFileIsPrivate(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "odd name #1 100%")
	var mode string
	var synchronous, fullSync int
	err := open(t, folder).Write(t.Context(), func(tx *Tx) error {
		return tx.One(`SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync`, nil, &mode, &synchronous, &fullSync)
	})
	if full := 2; err != nil || mode != "wal" || synchronous != full || fullSync != 1 {
		t.Errorf("journal_mode %s, synchronous %d, fullfsync %d, %v", mode, synchronous, fullSync, err)
	}
	for _, name := range []string{FileName, FileName + "-wal"} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestOnlyARoundsOwnSpellingIsItsID(t *testing.T) {
	for text, want := range map[string]RoundID{
		"t.7": {"t", 7}, "solo.3.12": {"solo.3", 12}, "": {}, "7": {}, "t.": {}, "t.07": {}, "t.+7": {}, "t.x": {},
	} {
		if got := ParseRoundID(text); got != want {
			t.Errorf("%q is %#v", text, got)
		}
	}
}

func FuzzRoundID(f *testing.F) {
	f.Add("solo.3.12")
	f.Fuzz(func(t *testing.T, text string) {
		if id := ParseRoundID(text); id != (RoundID{}) && id.String() != text {
			t.Errorf("%q is read as %s", text, id)
		}
	})
}
