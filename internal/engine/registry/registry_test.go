package registry_test

import (
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

func TestEveryAnswerIncludesATableThatIsAddedLater(t *testing.T) {
	studio := gametest.Table(t, "studio", "baccarat", `dealer = "human"`)
	studio.Outside = map[string]string{"main": "https://video.example/a", "close": "https://video.example/b"}
	room := tabletest.Open(t, t.TempDir(), 0, gametest.Table(t, "dice", "dice52", ""), gametest.Table(t, "solo", "solo-baccarat", ""), studio)

	var tables registry.Registry
	gametest.Must(t, tables.Add(room.Lobby[0]))
	_, err := tables.Table("studio")
	if refusal.CodeOf(err) != "unknown_table" || tables.HasJackpot() || len(tables.OutsideOrigins()) > 0 {
		t.Errorf("with the dice table alone, looking for the studio gave %v, and the lobby is %+v", err, tables.Listing())
	}

	gametest.Must(t, tables.Add(room.Lobby[2]))
	gametest.Must(t, tables.Add(room.Lobby[1]))
	found, err := tables.Table("studio")
	if found != room.Lobby[2] || !tables.HasJackpot() {
		t.Errorf("with all three tables, looking for the studio gave %v, and the lobby is %+v", err, tables.Listing())
	}
	if origins := tables.OutsideOrigins(); !slices.Equal(origins, []string{"https://video.example"}) {
		t.Errorf("the outside origins are %q", origins)
	}
	var ids []string
	for _, listing := range tables.Listing().Tables {
		ids = append(ids, listing.ID)
	}
	if !slices.Equal(ids, []string{"dice", "studio", "solo"}) {
		t.Errorf("the lobby lists %q", ids)
	}
}

func TestTwoTablesCannotHaveOneID(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 0, gametest.Table(t, "dice", "dice52", ""))
	if err := room.Registry.Add(room.Lobby[0]); err == nil || len(room.Registry.All()) != 1 {
		t.Errorf("adding it again gave %v and %d tables", err, len(room.Registry.All()))
	}
}
