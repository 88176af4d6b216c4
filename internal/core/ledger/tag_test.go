package ledger_test

import (
	"math"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// A separate program worked these out from the description of the scheme.
func TestTagsNeverChange(t *testing.T) {
	for id, want := range map[ledger.PlayerID]string{
		1: "GHHFT", 2: "QGQW2", 1004: "RQH5Q", 5_308_415: "F2FC9", 5_308_416: "PTG4WD", math.MaxInt64: "ND29HKPDN2DM7J",
	} {
		found, _ := ledger.PlayerWithTag("#" + strings.ToLower(want))
		if got := id.Tag(); got != want || found != id {
			t.Errorf("player %d has the tag %s, want %s, which leads to %d", id, got, want, found)
		}
	}
}

func TestEachTagLeadsBackToItsPlayerAndNeighboursLookUnrelated(t *testing.T) {
	const players = 20_000
	alike := 0
	for id := ledger.PlayerID(1); id <= players; id++ {
		tag, next := id.Tag(), (id + 1).Tag()
		if found, ok := ledger.PlayerWithTag(tag); !ok || found != id || len(tag) != 5 {
			t.Fatalf("player %d has the tag %s, which leads to %d", id, tag, found)
		}
		for place := range len(tag) {
			if tag[place] == next[place] {
				alike++
			}
		}
	}
	// By chance, two tags agree in 0.23 of their five places. Plain numbers would agree in nearly four.
	if alike > players/4 {
		t.Errorf("neighbours' tags agree in %.2f places", float64(alike)/players)
	}
}

func TestOtherTextIsNoTag(t *testing.T) {
	for _, text := range []string{"", "#", "GHHF", "23456", "GHHFA", "GHH八", "XXXXXXXXXXXXXXX", "G HHFT"} {
		if id, ok := ledger.PlayerWithTag(text); ok {
			t.Errorf("%q is the tag of %d", text, id)
		}
	}
}
