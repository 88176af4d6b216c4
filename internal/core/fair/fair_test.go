package fair_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/fair"
)

func countingSeed() (seed fair.Seed) {
	for i := range seed {
		seed[i] = byte(i)
	}
	return seed
}

// The expected values come from a separate program, in Python, that follows docs/reference/fairness.md.
func TestFixedVectors(t *testing.T) {
	const commitment = "e369a1da60b6a55f4ef745190b47e831286c9665bb7d22cc1beb88c6eb3a7670"
	if got := countingSeed().Commitment("baccarat decks=8 burn=true cut=14"); got != commitment {
		t.Errorf("commitment is %s", got)
	}
	for playerSeed, want := range map[string]string{"": "[2D 7H 3H 3C 6H 2D 7C 6D]", "lucky": "[6S QC 3H TC AD 2H JH 7H]"} {
		shoe := card.Decks(8)
		fair.Shuffle(countingSeed().Draws(playerSeed), shoe)
		if got := fmt.Sprint(slices.Concat(shoe[:6], shoe[414:])); got != want {
			t.Errorf("with player's seed %q the shoe starts and ends %s, want %s", playerSeed, got, want)
		}
	}
}

func TestEveryOrderOfFourIsEquallyLikely(t *testing.T) {
	const shuffles, orders = 48_000, 24
	random := rand.NewChaCha8(countingSeed())
	seen := map[[4]int]float64{}
	for range shuffles {
		order := [4]int{0, 1, 2, 3}
		seed, err := fair.NewSeed(random)
		if err != nil {
			t.Fatal(err)
		}
		fair.Shuffle(seed.Draws(""), order[:])
		seen[order]++
	}
	var chiSquare float64
	for _, n := range seen {
		const expected = shuffles / orders
		chiSquare += (n - expected) * (n - expected) / expected
	}
	// 49.7 is the 99.9th percentile with 23 degrees of freedom.
	if len(seen) != orders || chiSquare > 49.7 {
		t.Errorf("%d orders, chi-square %.1f", len(seen), chiSquare)
	}
}

func TestDrawsBelowAnAwkwardBoundAreUnbiased(t *testing.T) {
	// Without rejection, three quarters of the draws would fall below the mark.
	const bound, mark = 3 << 29, 2 << 29
	draws := countingSeed().Draws("")
	low := 0
	for range 30_000 {
		if draws.Below(bound) < mark {
			low++
		}
	}
	if low < 19_700 || low > 20_300 {
		t.Errorf("%d of 30,000 draws fell in the lower two thirds", low)
	}
}
