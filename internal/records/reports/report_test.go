package reports

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

var threeDays = Period{"2027-01-01", "2027-01-02", "2027-01-03"}

func total(amount money.Amount) turnover.Total { return turnover.TotalOf(amount) }

func bet(stake, returned money.Amount, exactRTP float64) turnover.Sums {
	sums := turnover.OfBet(stake, returned)
	sums.Expected = turnover.Expected(stake, exactRTP)
	return sums
}

// someTurnover has play on the first and the last of threeDays, and on the day before and the day after. Its GGR is 35.00.
func someTurnover() turnover.Daily {
	return turnover.Daily{
		{Day: "2026-12-31", Table: "old", Bet: "tie"}:   bet(7_00, 0, 0.5),
		{Day: "2027-01-01", Table: "b", Bet: "player"}:  bet(100_00, 200_00, 0.75),
		{Day: "2027-01-01", Table: "a", Bet: "tie"}:     bet(100_00, 0, 0.5),
		{Day: "2027-01-03", Table: "a", Bet: "player"}:  bet(200_00, 100_00, 0.75),
		{Day: "2027-01-03", Table: "a", Bet: "jackpot"}: {Payouts: total(75_00)},
		{Day: "2027-01-04", Table: "b", Bet: "tie"}:     bet(3_00, 0, 0.5),
	}
}

// wantLines compares lines written as their name, bets, stakes, payouts, GGR, actual RTP and exact RTP.
func wantLines(t *testing.T, lines []Line, want ...string) {
	t.Helper()
	var got []string
	for _, l := range lines {
		got = append(got, fmt.Sprintf("%s %d %s %s %s %.4f %.4f", l.Name, l.Bets, l.Stakes, l.Payouts, l.GGR(), l.ActualRTP(), l.ExactRTP()))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReportSumsItsPeriodByDayTableAndBet(t *testing.T) {
	t.Parallel()
	report := newReport(someTurnover(), nil, threeDays, "")
	// The exact RTP is weighted by the stakes. The jackpot is in the payouts, and in neither RTP.
	wantLines(t, []Line{report.Total()}, "Total 3 400.00 375.00 25.00 0.7500 0.6875")
	wantLines(t, report.ByDay(), "2027-01-01 2 200.00 200.00 0.00 1.0000 0.6250", "2027-01-03 1 200.00 175.00 25.00 0.5000 0.7500")
	wantLines(t, report.ByTable(), "a 2 300.00 175.00 125.00 0.3333 0.6667", "b 1 100.00 200.00 -100.00 2.0000 0.7500")
	wantLines(t, report.ByBet(),
		"jackpot 0 0.00 75.00 -75.00 NaN NaN", "player 2 300.00 300.00 0.00 1.0000 0.7500", "tie 1 100.00 0.00 100.00 0.0000 0.5000")

	var order []string
	for _, row := range report.Rows {
		order = append(order, row.Day+" "+row.Table+" "+row.Bet)
	}
	if want := []string{"2027-01-01 a tie", "2027-01-01 b player", "2027-01-03 a jackpot", "2027-01-03 a player"}; !slices.Equal(order, want) {
		t.Errorf("the rows are %q", order)
	}
}

func TestAReportOfOneTableStillReconcilesAllDaysAndTables(t *testing.T) {
	t.Parallel()
	holdings := Holdings{House: total(30_00), Pools: total(9_00), Debts: total(4_00)}
	report := newReport(someTurnover(), map[ledger.Currency]Holdings{{}: holdings}, threeDays, "b")
	wantLines(t, report.ByTable(), "b 1 100.00 200.00 -100.00 2.0000 0.7500")
	if !slices.Equal(report.Tables, []string{"a", "b", "old"}) {
		t.Errorf("the tables to choose from are %q", report.Tables)
	}
	if r := report.Reconciliations[0]; r.GGR != total(35_00) || !r.Agrees() {
		t.Errorf("the turnover has a GGR of %s, and the ledger of %s", r.GGR, r.Ledger.GGR())
	}
	holdings.House = total(30_01)
	if Reconcile(someTurnover(), map[ledger.Currency]Holdings{{}: holdings})[0].Agrees() {
		t.Error("a cent too many in the ledger is not noticed")
	}
}

func TestVoidedStakesLeaveTheExactRTPAsItIs(t *testing.T) {
	t.Parallel()
	sums := bet(100_00, 0, 0.5)
	sums.Voided = total(300_00)
	sums.Expected = turnover.Expected(400_00, 0.5)
	report := newReport(turnover.Daily{{Day: "2027-01-02", Table: "a", Bet: "tie"}: sums}, nil, threeDays, "")
	wantLines(t, report.ByBet(), "tie 1 100.00 0.00 100.00 0.0000 0.5000")
}

func TestASeriesHasEveryDayAndItsHighestAmount(t *testing.T) {
	t.Parallel()
	series := newReport(someTurnover(), nil, threeDays, "").Series()
	want := []Day{
		{Date: "2027-01-01", HasTurnover: true, Stakes: 200_00, Payouts: 200_00, PayoutsAtExactRTP: 125_00},
		{Date: "2027-01-02"},
		{Date: "2027-01-03", HasTurnover: true, Stakes: 200_00, Payouts: 175_00, PayoutsAtExactRTP: 225_00},
	}
	if !slices.Equal(series.Days, want) || series.Peak != 225_00 {
		t.Errorf("the series is %+v", series)
	}
}
