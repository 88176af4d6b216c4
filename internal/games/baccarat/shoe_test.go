package baccarat_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/fair"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// Each shuffle has a seed of its own, as at a table.
func TestEveryCardIsEquallyLikelyAtEveryPositionOfAFullShoe(t *testing.T) {
	const shuffles, decks = 5200, 8
	random := gametest.Random(1)
	var seen [decks * card.PerDeck][card.PerDeck]float64
	for range shuffles {
		seed, err := fair.NewSeed(random)
		gametest.Must(t, err)
		for position, c := range (common.Plan{Decks: decks}).Shuffle(seed.Draws("")) {
			seen[position][c-1]++
		}
	}
	var whole float64
	for position, counts := range seen {
		var chiSquare float64
		for _, n := range counts {
			const expected = shuffles / card.PerDeck
			chiSquare += (n - expected) * (n - expected) / expected
		}
		// With 51 degrees of freedom, chance passes 114 once in a million times.
		if whole += chiSquare; chiSquare > 114 {
			t.Errorf("position %d has a chi-square of %.0f", position, chiSquare)
		}
	}
	if mean := float64(len(seen) * (card.PerDeck - 1)); math.Abs(whole-mean) > 4*math.Sqrt(2*mean) {
		t.Errorf("the whole shoe has a chi-square of %.0f, want about %.0f", whole, mean)
	}
}
