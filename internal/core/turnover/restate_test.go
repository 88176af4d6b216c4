package turnover_test

import (
	"maps"
	"testing"

	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

func TestACorrectionRestatesItsDayAndLeavesTheGGR(t *testing.T) {
	t.Parallel()
	type byBet = map[string]turnover.Sums
	won := byBet{"player": turnover.OfBet(100_00, 200_00), "tie": turnover.OfBet(10_00, 0)}
	tied := byBet{"player": turnover.OfBet(100_00, 100_00), "tie": turnover.OfBet(10_00, 90_00)}
	refunded := byBet{"player": turnover.OfBet(100_00, 100_00), "tie": turnover.OfBet(10_00, 10_00)}
	for name, c := range map[string]struct {
		after  byBet
		isVoid bool
		want   byBet
	}{
		"other cards": {after: tied, want: byBet{
			"player": tied["player"], "tie": tied["tie"], "correction": {Payouts: turnover.TotalOf(money.Amount(10_00))},
		}},
		"a void": {after: refunded, isVoid: true, want: byBet{
			"player":     {Voided: turnover.TotalOf(money.Amount(100_00))},
			"tie":        {Voided: turnover.TotalOf(money.Amount(10_00))},
			"correction": {Payouts: turnover.TotalOf(money.Amount(90_00))},
		}},
	} {
		day := maps.Clone(won)
		var ggr turnover.Total
		for bet, change := range turnover.Restate(won, c.after, c.isVoid) {
			day[bet] = day[bet].Plus(change)
			ggr = ggr.Plus(change.GGR())
		}
		if !maps.Equal(day, c.want) || !ggr.IsZero() {
			t.Errorf("after %s the day has %+v, and its GGR has changed by %s", name, day, ggr)
		}
	}
}
