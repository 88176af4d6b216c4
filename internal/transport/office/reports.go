package office

import (
	"fmt"
	"html/template"

	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

type reportPage struct {
	reports.Report

	Groups  []reportGroup
	Chart   template.HTML
	Dealers []reports.DealerLine
}

// reportGroup is one of the page's tables.
type reportGroup struct {
	Title string
	Lines []reports.Line
}

func periodIn(v visit, tx *store.Tx) (reports.Period, error) {
	return reports.ParsePeriod(v.FormValue("from"), v.FormValue("to"), tx.Calendar().DateOf(store.Now()))
}

// readReport returns the report for the period and the table in the form.
func (o *Office) readReport(v visit) (reports.Report, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (reports.Report, error) {
		period, err := periodIn(v, tx)
		if err != nil {
			return reports.Report{}, err
		}
		return reports.Read(tx, period, v.FormValue("table"))
	})
}

func (o *Office) readDealers(v visit) ([]reports.DealerLine, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]reports.DealerLine, error) {
		period, err := periodIn(v, tx)
		if err != nil {
			return nil, err
		}
		return reports.ByDealer(tx, period, v.FormValue("table"))
	})
}

func (o *Office) report(v visit) (answer, error) {
	report, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	page := reportPage{
		Report: report,
		Groups: []reportGroup{{"Day", report.ByDay()}, {"Table", report.ByTable()}, {"Bet", report.ByBet()}},
		Chart:  template.HTML(chartOf(report.Series())), //nolint:gosec // Package svg escapes all text.
	}
	if byCurrency := report.ByCurrency(o.Config.Currency); len(report.Reconciliations) > 1 {
		page.Groups = append(page.Groups, reportGroup{"Staked in", byCurrency})
	}
	page.Dealers, err = o.readDealers(v)
	return show("reports", "Reports", page), err
}

func (o *Office) reportAsCSV(v visit) (answer, error) {
	report, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV(fmt.Sprintf("report-%s-%s.csv", report.Period.From(), report.Period.To()),
		"day", "table", "bet", "bets", "stakes", "payouts", "gain", "actual_return", "exact_return",
		"stakes_per_decision", "payouts_per_decision", "voided_stakes", "staked_in")
	if err != nil {
		return answer{}, err
	}
	for _, row := range report.Rows {
		file.add(row.Day, asText(row.Table), row.Bet, fmt.Sprint(row.Bets),
			file.amount(row.Stakes), file.amount(row.Payouts), file.amount(row.GGR()),
			file.ratio(row.ActualRTP()), file.ratio(row.ExactRTP()),
			file.amount(row.DecidedStakes), file.amount(row.DecidedPayouts), file.amount(row.Voided), row.Currency.CodeOr(o.Config.Currency))
	}
	return answer{file: file}, nil
}

func (o *Office) dealersAsCSV(v visit) (answer, error) {
	dealers, err := o.readDealers(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV("dealers.csv", "dealer", "rounds", "seconds_dealing", "taken_back", "discarded", "voided", "amended")
	if err != nil {
		return answer{}, err
	}
	for _, d := range dealers {
		file.add(asText(d.Dealer), fmt.Sprint(d.Rounds), fmt.Sprintf("%.0f", d.Dealing.Seconds()),
			fmt.Sprint(d.TakenBack), fmt.Sprint(d.Discarded), fmt.Sprint(d.Voided), fmt.Sprint(d.Amended))
	}
	return answer{file: file}, nil
}
