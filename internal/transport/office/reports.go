package office

import (
	"fmt"
	"html/template"

	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

type reportPage struct {
	reports.Report

	Groups []reportGroup
	Chart  template.HTML
}

// reportGroup is one of the page's tables.
type reportGroup struct {
	Title string
	Lines []reports.Line
}

// readReport returns the report for the period and the table in the form.
func (o *Office) readReport(v visit) (reports.Report, error) {
	period, err := reports.ParsePeriod(v.FormValue("from"), v.FormValue("to"), store.Now())
	if err != nil {
		return reports.Report{}, err
	}
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (reports.Report, error) {
		return reports.Read(tx, period, v.FormValue("table"))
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
	return show("reports", "Reports", page), nil
}

func (o *Office) reportAsCSV(v visit) (answer, error) {
	report, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV(fmt.Sprintf("report-%s-%s.csv", report.Period.From(), report.Period.To()),
		"day", "table", "bet", "bets", "stakes", "payouts", "gain", "actual_return", "exact_return",
		"stakes_per_decision", "payouts_per_decision", "voided_stakes")
	if err != nil {
		return answer{}, err
	}
	for _, row := range report.Rows {
		file.add(row.Day, asText(row.Table), row.Bet, fmt.Sprint(row.Bets),
			file.amount(row.Stakes), file.amount(row.Payouts), file.amount(row.GGR()),
			file.ratio(row.ActualRTP()), file.ratio(row.ExactRTP()),
			file.amount(row.DecidedStakes), file.amount(row.DecidedPayouts), file.amount(row.Voided))
	}
	return answer{file: file}, nil
}
