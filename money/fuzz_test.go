package money_test

import (
	"testing"

	"github.com/sabot-games/sabot/money"
)

func FuzzAnAmountReadsBackAsItPrints(f *testing.F) {
	for _, text := range []string{"10.50", "0", "999999999999.99", "1e3", "-1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := money.Parse(text)
		if err != nil {
			return
		}
		if again, againErr := money.Parse(amount.String()); againErr != nil || again != amount {
			t.Errorf("%q is %s, which reads as %s, %v", text, amount, again, againErr)
		}
	})
}

func FuzzOddsReadBackAsTheyPrint(f *testing.F) {
	for _, text := range []string{"8", "0.95:1", "7:6", "1:0"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		odds, err := money.ParseOdds(text)
		if err != nil {
			return
		}
		if again, err := money.ParseOdds(odds.String()); err != nil || again.Rat().Cmp(odds.Rat()) != 0 {
			t.Errorf("%q is %s, which reads as %s, %v", text, odds, again, err)
		}
	})
}
