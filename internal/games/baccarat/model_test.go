package baccarat_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// The effect is largest in a small shoe, where it is also least well estimated.
func TestTheCutCardShiftsBigByAboutItsEstimate(t *testing.T) {
	settings := common.Defaults()
	offer, _ := settings.Offer([]common.Bet{"big"})
	model := &common.Model{Plan: common.Plan{Decks: 2, Burn: true, Cut: 14}, Offer: offer}
	s, err := odds.Simulate(t.Context(), odds.Subject{Model: model}, odds.Run{Rounds: 1e8, Seed: "test", Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	big := s.Samples[0]
	shift, noise := big.Mean()-odds.Float(s.Odds[0].Return), big.StandardError()
	if shift < 3*noise || math.Abs(shift-big.CutCardEffect) > 3*noise {
		t.Errorf("Big is shifted by %.5f ± %.5f, and the estimate is %.5f", shift, noise, big.CutCardEffect)
	}
}
