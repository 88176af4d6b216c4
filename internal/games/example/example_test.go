package example_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/example"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// A real game is listed in games.go. This one is added for its tests alone.
func init() { games.All = append(games.All, example.Game) }

var subject = gametest.Subject{
	Game:     "lucky-six",
	Settings: []string{"", `pays = "4"`},
	Draw: func(t *rapid.T, _ gametest.Sight) gametest.Order {
		order := gametest.Order{
			Sender: game.PlayerSender(gametest.Pick(t, gametest.Players...)),
			Type:   gametest.Pick(t, "bet", "bet", "bet", "undo", "clear", "double", "rebet"),
		}
		if order.Type == "bet" {
			order.Fields = map[string]any{"bets": map[string]string{"six": gametest.Pick(t, "1.00", "7.77", "60.00", "0.50")}}
		}
		return order
	},
}

func TestContract(t *testing.T) { gametest.CheckContract(t, subject) }

func TestMoneySurvivesRetriesFaultsAndRestarts(t *testing.T) { tabletest.CheckMoney(t, subject) }

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, gametest.Narrator{
		Game: "lucky-six", Settings: map[string]string{},
		Tell: func(ended *game.EndedRound) string { return ended.Record.(example.Record).Story()[0].Text },
		Describe: func(state game.State) string {
			status, rules := state.Status(), state.Rules().(example.Rules)
			return fmt.Sprintf("round %d, %s, pays %s, exposure %s", status.Round, status.Phase, rules.Pays, state.Exposure(nil))
		},
	})
}

func TestOddsWithoutAnEdgeAreRefused(t *testing.T) {
	_, err := config.Parse([]byte("[[table]]\nid = \"t\"\ngame = \"lucky-six\"\npays = \"5\""))
	if err == nil || !strings.Contains(err.Error(), "pays returns 100.00% of the stakes") {
		t.Errorf("fair odds gave %v", err)
	}
}

func TestTheSimulationAgreesWithTheExactReturn(t *testing.T) {
	model, err := example.Game.Settings().Model()
	gametest.Must(t, err)
	exact, err := model.Odds()
	gametest.Must(t, err)
	// A six comes once in six rounds and returns 5.5, so the variance is 5.5² × 1/6 × 5/6.
	if got := fmt.Sprint(exact[0].Return, " ", exact[0].Variance); got != "11/12 605/144" {
		t.Errorf("the return and the variance are %s", got)
	}
	sample := model.Settle(model.Play(odds.Seed{1}, 100_000))[0]
	if off := (sample.Mean() - 11.0/12) / sample.StandardError(); !(math.Abs(off) < 4) {
		t.Errorf("the simulation is %.1f standard errors off", off)
	}
}

func TestTheManualShowsThisGameWhole(t *testing.T) {
	source, err := os.ReadFile("example.go")
	gametest.Must(t, err)
	page, err := os.ReadFile("../../../docs/internals/adding-a-game.md")
	gametest.Must(t, err)
	if !strings.Contains(string(page), "```go\n"+string(source)+"```\n") {
		t.Error("docs/internals/adding-a-game.md must show example.go as it is")
	}
	if lines := strings.Count(string(source), "\n"); lines > 150 {
		t.Errorf("the page promises a game in 150 lines, and this one has %d", lines)
	}
}
