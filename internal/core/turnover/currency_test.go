package turnover_test

import (
	"math"
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

func TestStakesThatAreWorthAFractionOfACentAddUpToTheirValue(t *testing.T) {
	currency, _ := ledger.ParseCurrency("JPY")
	rate, _ := ledger.ParseRate("160")
	daily := turnover.Daily{}
	for i := range 1001 {
		sums := turnover.OfBet(100_00, money.Amount(i%2)*200_00)
		sums.Expected = turnover.Expected(100_00, 0.98)
		daily.Add("t", "day", ledger.Denomination{Currency: currency, Rate: rate}, map[string]turnover.Sums{"player": sums})
	}
	got := daily[turnover.Key{Day: "day", Table: "t", Bet: "player", Currency: currency}].InCents(currency)
	if got.Stakes.String() != "625.63" || got.GGR().String() != "0.63" || got.ForeignGGR.String() != "100.00" {
		t.Errorf("the stakes are %s, and the GGR is %s or ¥%s", got.Stakes, got.GGR(), got.ForeignGGR)
	}
	if exactRTP := got.ExpectedPayouts() / got.DecidedStakes.Float(); math.Abs(exactRTP-0.98) > 1e-8 {
		t.Errorf("the exact RTP is %v", exactRTP)
	}
}
