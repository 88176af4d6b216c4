package turnover_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

func TestTotalsAddUpExactlyAndSurviveBeingStored(t *testing.T) {
	t.Parallel()
	amounts := rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, -1, 0, math.MaxInt64}))
	seeded.Check(t, 200, func(t *rapid.T) {
		var total turnover.Total
		exact := new(big.Int)
		for _, amount := range rapid.SliceOf(amounts).Draw(t, "added") {
			total = total.Plus(turnover.TotalOf(amount))
			exact.Add(exact, big.NewInt(amount))
			if got, want := turnover.TotalOf(amount).String(), money.Amount(amount).String(); got != want {
				t.Fatalf("%s is written as %s", want, got)
			}
		}
		if got, want := total.InParts().Digits(), new(big.Int).Mul(exact, big.NewInt(ledger.PartsPerCent)); got != want.String() {
			t.Fatalf("%s cents are %s parts", exact, got)
		}
		for _, amount := range rapid.SliceOf(amounts).Draw(t, "subtracted") {
			total = total.Minus(turnover.TotalOf(amount))
			exact.Sub(exact, big.NewInt(amount))
		}
		if read, err := turnover.ParseTotal(total.Digits()); total.Digits() != exact.String() || read != total || err != nil {
			t.Fatalf("%s is stored as %s, and read as %s, %v", exact, total.Digits(), read.Digits(), err)
		}
	})
}

func TestWhatIsNoTotalIsRefused(t *testing.T) {
	t.Parallel()
	for _, digits := range []string{"", "1.5", "1e+19", "170141183460469231731687303715884105728"} {
		if total, err := turnover.ParseTotal(digits); err == nil {
			t.Errorf("%q is read as %s", digits, total)
		}
	}
}

func TestACrowdAtTheLargestLimitKeepsItsExpectedPayouts(t *testing.T) {
	t.Parallel()
	const crowd = 200_000
	var outcome game.Outcome
	for range crowd {
		outcome.Take(ledger.Denomination{}, game.SettledBet{Bet: "banker", Stake: game.LargestLimit}, 0.5)
	}
	if got := outcome.Turnover[ledger.Denomination{}]["banker"].ExpectedPayouts(); got != float64(crowd*game.LargestLimit/2) {
		t.Errorf("the expected payouts are %f cents", got)
	}
}
