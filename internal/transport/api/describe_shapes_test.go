package api

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/games/example"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// The example game has no summary for the lobby, so the API sends null there.
func TestAllThatTheExampleGameShowsIsDescribed(t *testing.T) {
	registry := newRegistry()
	for _, document := range []any{wire.Table{}, wire.Listing{}, wire.Standing{}, wire.PlayedRound{}, fair.ShownRound{}} {
		registry.Schema(reflect.TypeOf(document), true, "")
	}
	describeShapes(registry, example.Game.Shapes)
	for _, c := range []struct{ document, field, want string }{
		{"Listing", "glance", `[{"type":"null"}]`},
		{"PlayedRound", "terms", `[{"$ref":"#/components/schemas/ExampleConfig"}]`},
		{"PlayedRound", "detail", `[{"$ref":"#/components/schemas/DetailName"}]`},
	} {
		got, err := json.Marshal(registry.Map()[c.document].Properties[c.field].AnyOf)
		if err != nil || string(got) != c.want {
			t.Errorf("%s.%s is any of %s, want %s (%v)", c.document, c.field, got, c.want, err)
		}
	}
}
