package baccarat_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/baccarat/simulator"
	"github.com/sabot-games/sabot/money"
)

func TestExposureIsTheWorstLossThatMillionsOfRoundsBring(t *testing.T) {
	settings := common.Defaults()
	settings.BankerPays = baccarat.HalfOnSix
	offer, _ := settings.Offer(baccarat.Bets())
	tally := (&common.Model{Plan: common.Plan{Decks: 8, Cut: 14}}).Play(odds.Seed{}, 5_000_000)
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		stakes := common.Stakes{}
		for range 1 + random.IntN(8) {
			stakes[baccarat.Bet(random.IntN(20))] = money.Amount(1 + random.IntN(100_00))
		}
		var worst money.Amount
		for outcome, rounds := range tally {
			if rounds > 0 {
				_, returned := game.Totals(offer.Settlement(simulator.Outcome(outcome).Coup()).All(stakes))
				worst = max(worst, returned-stakes.Sum())
			}
		}
		if exposure := offer.Exposure(stakes); exposure != worst {
			t.Fatalf("%v has the exposure %s, and lost up to %s", stakes, exposure, worst)
		}
	}
}
