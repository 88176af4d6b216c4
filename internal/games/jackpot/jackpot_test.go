package jackpot_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

func defaultTerms(t *testing.T) jackpot.Terms {
	terms, err := jackpot.Defaults().Terms()
	gametest.Must(t, err)
	return terms
}

func TestWhatTheJackpotAddsToTheReturn(t *testing.T) {
	for stake, want := range map[money.Amount]string{1_00: "0.00516", 10_000_00: "0.00516", 20_000_00: "0.00458"} {
		if got := defaultTerms(t).Return(stake); got.FloatString(9) != want+"0000" {
			t.Errorf("at a stake of %s it adds %s, want %s", stake, got.FloatString(9), want)
		}
	}
}

func TestNoContributionIsLost(t *testing.T) {
	seeded.Check(t, 50, func(t *rapid.T) {
		terms, millionths := jackpot.Terms{}, rapid.Int64Range(0, 999_999).Draw(t, "share")
		gametest.Must(t, terms.Contribution.UnmarshalText(fmt.Appendf(nil, "%d.%04d%%", millionths/10_000, millionths%10_000)))
		held, staked := map[ledger.Account]money.Amount{}, int64(0)
		for _, stake := range rapid.SliceOfN(rapid.Int64Range(1, 5*int64(game.LargestLimit)), 1, 50).Draw(t, "stakes") {
			var outcome game.Outcome
			found := jackpot.Read(func(a ledger.Account) money.Amount { return held[a] })
			found.Contribute(&outcome, terms, ledger.Denomination{}, money.Amount(stake))
			for _, transfer := range ledger.Book("t", outcome.Movements) {
				held[transfer.From] -= transfer.Amount
				held[transfer.To] += transfer.Amount
			}
			staked += stake
			for _, level := range jackpot.Levels {
				if want := money.Amount(staked * millionths / 4_000_000); held[level.Pool()] != want {
					t.Fatalf("%s holds %s, want %s", level, held[level.Pool()], want)
				}
			}
		}
	})
}

// In a free pick the third match is the third card with the chance 4·3·2·1 / (12·11·10), and the ninth with 3⁴ / C(12, 8).
func TestABonusIsAsLongAsAFreePick(t *testing.T) {
	const trials = 50_000
	random, terms, lengths := gametest.Random(1), defaultTerms(t), map[int]float64{}
	for range trials {
		script, err := terms.Draw(random, big.NewRat(int64(terms.StakePerBonus), 1))
		if err != nil || !script.Matches() {
			t.Fatalf("%v, %v", script, err)
		}
		lengths[len(script)]++
	}
	for length, chance := range map[int]float64{2: 0, 3: 24.0 / 1320, 9: 81.0 / 495, 10: 0} {
		if math.Abs(lengths[length]-trials*chance) > 4*math.Sqrt(trials*chance) {
			t.Errorf("%.0f bonuses took %d picks, want about %.0f", lengths[length], length, trials*chance)
		}
	}
}

func TestAStakeWorthAFractionOfACentHasThatFractionOfTheChance(t *testing.T) {
	terms := jackpot.Terms{StakePerBonus: 2, Levels: []jackpot.LevelTerms{{Weight: 1}}}
	random, bonuses := rand.NewChaCha8([32]byte{}), 0
	for range 4000 {
		if script, _ := terms.Draw(random, big.NewRat(1, 2)); script != nil {
			bonuses++
		}
	}
	if bonuses < 900 || bonuses > 1100 {
		t.Errorf("half a cent of two started %d bonuses in 4,000 rounds", bonuses)
	}
}
