package games_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheListNamesAGame(t *testing.T) {
	namesAGame := regexp.MustCompile(`(?i)baccarat|dice52|games/(live|solo|punto|dice)`)
	internal := os.DirFS("..")
	read := 0
	err := fs.WalkDir(internal, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, "games/") || strings.HasSuffix(path, "_test.go") ||
			strings.Contains(path, "/testdata/") {
			return err
		}
		text, err := fs.ReadFile(internal, path)
		if read++; namesAGame.Match(text) {
			t.Errorf("internal/%s names %s", path, namesAGame.Find(text))
		}
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("%d files were read: %v", read, err)
	}
}
