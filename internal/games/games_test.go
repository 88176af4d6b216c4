package games_test

import (
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestOnlyTheListNamesAGame(t *testing.T) {
	namesAGame := regexp.MustCompile(`(?i)baccarat|dice52`)
	internal := os.DirFS("..")
	read := 0
	err := fs.WalkDir(internal, ".", func(path string, entry fs.DirEntry, err error) error {
		// The command-line tools, such as the card counter, are made for one game.
		belongsToAGame := strings.HasPrefix(path, "games/") || strings.HasPrefix(path, "tools/")
		if err != nil || entry.IsDir() || belongsToAGame || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/testdata/") {
			return err
		}
		text, err := fs.ReadFile(internal, path)
		read++
		if namesAGame.Match(text) {
			t.Errorf("internal/%s names %s", path, namesAGame.Find(text))
		}
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("%d files were read: %v", read, err)
	}
}

func TestEveryGameHasWhatTheServerAndThePagesNeed(t *testing.T) {
	pages, err := os.ReadFile("../../web/games/games.ts")
	gametest.Must(t, err)
	for _, g := range games.All {
		if g.Settings == nil || g.Shapes.Record == nil || g.RulesVersion < 1 {
			t.Errorf("%s needs Settings, a Record and a RulesVersion", g.Name)
		}
		for _, move := range game.PauseMoves {
			if _, err := g.MoveNamed(move.Name); err != nil {
				t.Errorf("%s lacks the command %s, so a supervisor cannot pause all tables", g.Name, move.Name)
			}
		}
		for field, shape := range reflect.ValueOf(g.Shapes).Fields() {
			if !shape.IsNil() && shape.Elem().Type().Name() == "" {
				t.Errorf("%s: Shapes.%s must be of a named type, or nil", g.Name, field.Name)
			}
		}
		if !regexp.MustCompile(`(?m)^\s+"?` + g.Name + `"?[:,]`).Match(pages) {
			t.Errorf("web/games/games.ts does not list %s, so the lobby would hide its tables", g.Name)
		}
	}
}
