package punto_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/games/punto"
	"github.com/sabot-games/sabot/internal/maths"
)

// The effect is largest in a small shoe, where it is also least well estimated.
func TestTheCutCardShiftsBigByAboutItsEstimate(t *testing.T) {
	settings := punto.Defaults()
	offer, _ := settings.Offer([]baccarat.Bet{baccarat.BetBig})
	model := &punto.Model{Plan: punto.Plan{Decks: 2, Burn: true, Cut: 14}, Offer: offer}
	s, err := maths.Simulate(t.Context(), maths.Subject{Model: model}, maths.Run{Rounds: 1e8, Seed: "test", Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	big := s.Samples[0]
	shift, noise := big.Mean()-maths.Float(s.Odds[0].Return), big.StandardError()
	if shift < 3*noise || math.Abs(shift-big.CutCardEffect) > 3*noise {
		t.Errorf("Big is shifted by %.5f ± %.5f, and the estimate is %.5f", shift, noise, big.CutCardEffect)
	}
}
