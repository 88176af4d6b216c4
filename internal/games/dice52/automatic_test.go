package dice52_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func viewOf(table *gametest.Sandbox) dice52.View { return table.State.View().(dice52.View) }

// playSeries enters a player in the series that is open, and returns its throws and all that was shown before its end.
func playSeries(t *testing.T, table *gametest.Sandbox) (throws [][]int, shown string) {
	player := game.PlayerSender(1)
	gametest.Must(t, table.Send(gametest.Order{Sender: player, Type: "sit", Fields: fields{"seat": 1}}))
	gametest.Must(t, table.Send(gametest.Order{Sender: player, Type: "bet", Fields: fields{"bets": fields{"base": "5", "odds-4": "5"}}}))
	table.Observe = func(_ game.Step, outcome game.Outcome) {
		if outcome.Ended != nil {
			throws = append(throws, outcome.Ended.Record.(dice52.Record).Dice)
		}
	}
	var all strings.Builder
	for ; !viewOf(table).Series.Over; table.Tick() {
		all.WriteString(gametest.JSON(t, []any{table.State.View(), table.State.LobbySummary(), table.State.PlayerView(1)}))
		// The shooter throws every other time, and it makes no difference who does.
		if len(throws)%2 == 1 {
			_ = table.Send(gametest.Order{Sender: player, Type: "throw"})
		}
	}
	return throws, all.String()
}

func TestAutomaticDiceAreTheOnesCommittedToASeriesAhead(t *testing.T) {
	table := gametest.NewSandbox(t, gametest.Table(t, "t", "dice52", ""), 3)
	promised := viewOf(table).Series.NextCommitment
	for range 12 {
		table.Tick()
		promisedNext := viewOf(table).Series.NextCommitment
		throws, shown := playSeries(t, table)
		disclosure := viewOf(table).Series.LastDisclosure
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(disclosure))); got != promised {
			t.Fatalf("%q hashes to %s, and %s was promised", disclosure, got, promised)
		}
		secret, _ := strings.CutPrefix(disclosure, "sabot/1 dice52 seed=")
		var seed fair.Seed
		gametest.Must(t, seed.UnmarshalText([]byte(secret)))
		if strings.Contains(shown, secret) {
			t.Fatal("the seed was shown before its series was over")
		}
		draws := seed.Draws("")
		for i, thrown := range throws {
			if want := []int{1 + draws.Below(6), 1 + draws.Below(6)}; !slices.Equal(thrown, want) {
				t.Fatalf("throw %d was %v, and the seed gives %v", i+1, thrown, want)
			}
		}
		promised = promisedNext
	}
}
