package live_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func viewOf(table *gametest.Sandbox) live.View { return table.State.View().(live.View) }

// playShoe plays until the next shoe comes in, and returns the records and every byte that was shown.
func playShoe(t *testing.T, table *gametest.Sandbox) (records []live.Record, shown string) {
	var all strings.Builder
	table.Observe = func(_ game.Step, outcome game.Outcome) {
		if outcome.Ended != nil {
			records = append(records, outcome.Ended.Record.(live.Record))
			all.WriteString(gametest.JSON(t, outcome.Ended))
		}
	}
	for number := viewOf(table).Shoe.Number; viewOf(table).Shoe.Number == number; table.Tick() {
		all.WriteString(gametest.JSON(t, []any{table.State.View(), table.State.LobbySummary(), table.State.PlayerView(1)}))
	}
	return records, all.String()
}

func TestAutomaticShoesAreTheOnesCommittedTo(t *testing.T) {
	const decks, cut = 2, 14
	table := gametest.NewSandbox(t, gametest.Table(t, "t", "baccarat", "decks = 2"), 7)
	promised := viewOf(table).Shoe.NextCommitment
	table.Tick()
	for range 12 {
		promisedNext := viewOf(table).Shoe.NextCommitment
		records, shown := playShoe(t, table)

		disclosure := viewOf(table).PastShoes[0].Disclosure
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(disclosure))); got != promised || records[0].Commitment != promised {
			t.Fatalf("%q hashes to %s, and %s was promised a shoe ahead", disclosure, got, promised)
		}
		secret, _ := strings.CutPrefix(disclosure, "sabot/1 baccarat decks=2 burn=true cut=14 seed=")
		var seed fair.Seed
		gametest.Must(t, seed.UnmarshalText([]byte(secret)))
		if strings.Contains(shown, secret) {
			t.Fatal("the seed was shown before its shoe was over")
		}
		order := card.Decks(decks)
		fair.Shuffle(seed.Draws(""), order)
		checkDealtInOrder(t, order, cut, records)
		promised = promisedNext
	}
}

func checkDealtInOrder(t *testing.T, order []card.Card, cut int, records []live.Record) {
	t.Helper()
	rest := order[1+min(int(order[0].Rank()), 10):]
	for i, record := range records {
		for _, drawn := range record.Cards {
			if drawn.Card != rest[0] {
				t.Fatalf("round %d has %s where the shuffle has %s", i+1, drawn.Card, rest[0])
			}
			rest = rest[1:]
		}
		if cutCardOut, last := len(rest) < cut, i == len(records)-1; cutCardOut != last {
			t.Fatalf("round %d of %d leaves %d cards", i+1, len(records), len(rest))
		}
	}
}

func TestNothingShownDependsOnCardsStillInTheShoe(t *testing.T) {
	var seen []string
	for seed := range byte(2) {
		table := gametest.NewSandbox(t, gametest.Table(t, "t", "baccarat", "burn = false"), seed)
		var shown strings.Builder
		for table.Tick(); len(viewOf(table).Player.Cards) == 0; table.Tick() {
			refused := table.Send(gametest.Order{Sender: game.PlayerSender(1), Type: "bet", Fields: fields{"bets": fields{"tie": "5"}}})
			view := viewOf(table)
			view.Shoe.Commitment, view.Shoe.NextCommitment = "", ""
			shown.WriteString(gametest.JSON(t, []any{refused, view, table.State.Status(), table.State.LobbySummary(), table.State.PlayerView(1)}))
		}
		seen = append(seen, shown.String())
	}
	if len(slices.Compact(seen)) != 1 || !strings.Contains(seen[0], "dealing") {
		t.Errorf("two shuffles look different before their first card:\n%s", strings.Join(seen, "\n"))
	}
}

func TestOneRoundTakesABoundedNumberOfActionsAndStakesCanStillBeTakenBack(t *testing.T) {
	table := gametest.NewSandbox(t, gametest.Table(t, "t", "baccarat", "burn = false\ndecks = 1"), 1)
	table.Wait(0)
	player := game.PlayerSender(1)
	placed := 0
	for table.Send(gametest.Order{Sender: player, Type: "bet", Fields: fields{"bets": fields{"tie": "1"}}}) == nil {
		placed++
	}
	gametest.Must(t, table.Send(gametest.Order{Sender: player, Type: "clear"}))
	if table.Send(gametest.Order{Sender: player, Type: "clear"}) == nil {
		t.Error("clearing nothing has no bound")
	}
	if placed != 500 || !table.State.Status().Stakes.IsZero() {
		t.Errorf("%d bets were placed, and %s is left after clearing", placed, table.State.Status().Stakes)
	}
}
