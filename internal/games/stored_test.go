package games_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// storedShapes lists every field that a game stores for good: in its events, and in the documents of its rounds.
func storedShapes(g *game.Game) string {
	lines := []string{fmt.Sprint("journal version ", game.JournalVersion)}
	add := func(name string, value any) {
		if value == nil {
			return
		}
		lines = append(lines, "", name)
		for _, line := range game.ShapeOf(reflect.TypeOf(value)) {
			lines = append(lines, "  "+line)
		}
	}
	for _, event := range g.Events {
		add("event "+event.Name, event.Zero)
	}
	add("record", g.Shapes.Record)
	add("terms", g.Shapes.Terms)
	add("detail", g.Shapes.Detail)
	return strings.Join(lines, "\n") + "\n"
}

func TestWhatAGameStoresDoesNotChangeByAccident(t *testing.T) {
	for _, g := range games.All {
		path, got := "testdata/stored/"+g.Name+".txt", storedShapes(g)
		if *gametest.Update {
			gametest.Must(t, os.WriteFile(path, []byte(got), 0o600))
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s stores other fields than %s lists. Read docs/internals/stored-formats.md, and then run `make generate`", g.Name, path)
		}
	}
}

// typesIn returns a type and all that it is made of.
func typesIn(t reflect.Type) []reflect.Type {
	types := []reflect.Type{t}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		types = append(types, typesIn(t.Elem())...)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous {
				types = append(types, typesIn(field.Type)...)
			}
		}
	}
	return types
}

func TestNoEventHoldsAView(t *testing.T) {
	for _, g := range games.All {
		for _, event := range g.Events {
			stored := typesIn(reflect.TypeOf(event.Zero))
			for _, view := range []any{g.Shapes.Rules, g.Shapes.LobbySummary, g.Shapes.View, g.Shapes.PlayerView} {
				if slices.Contains(stored, reflect.TypeOf(view)) {
					t.Errorf("%s stores %T in the event %q, so that view could never change", g.Name, view, event.Name)
				}
			}
		}
	}
}

func TestTheFieldsOfAGameWithoutTermsOrDetailsCanBeListed(t *testing.T) {
	type record struct{ Face int }
	got := storedShapes(&game.Game{Shapes: game.Shapes{Record: record{}}})
	if !strings.HasSuffix(got, "\nrecord\n  Face: int\n") {
		t.Errorf("the list is\n%s", got)
	}
}
