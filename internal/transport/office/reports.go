package office

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

type reportPage struct {
	reports.Report
	Activity reports.Activity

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
	if page.Activity, err = o.readActivity(v, report); err != nil {
		return answer{}, err
	}
	page.Dealers, err = o.readDealers(v)
	return show("reports", "Reports", page), err
}

func (o *Office) readActivity(v visit, report reports.Report) (reports.Activity, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (reports.Activity, error) {
		return reports.ReadActivity(tx, report.Period, report.Table)
	})
}

// summaryAsCSV has one row, which says what a report is of and has its totals.
func (o *Office) summaryAsCSV(v visit) (answer, error) {
	report, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	activity, err := o.readActivity(v, report)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV(fmt.Sprintf("summary-%s-%s.csv", report.Period.From(), report.Period.To()),
		"operators", "table", "from", "to", "time_zone", "made_at", "currency", "rounds", "bets", "stakes", "payouts", "gain",
		"voids", "voided_before_payment", "voided_after_payment", "unfinished", "note")
	if err != nil {
		return answer{}, err
	}
	var unfinished []string
	for _, stakes := range activity.Unfinished {
		unfinished = append(unfinished, file.amount(stakes.Amount)+" "+stakes.Currency.CodeOr(o.Config.Currency))
	}
	total, note := report.Total(), ""
	if len(report.Rows) == 0 && activity.Refunded.IsZero() {
		note = "No activity"
	}
	file.add(asText(operatorsIn(o.Directory.Roster())), asText(cmp.Or(report.Table, "all")), report.Period.From(), report.Period.To(),
		o.Config.TimeZone.String(), instantCell(activity.MadeAt), o.Config.Currency, fmt.Sprint(activity.Rounds), fmt.Sprint(total.Bets),
		file.amount(total.Stakes), file.amount(total.Payouts), file.amount(total.GGR()),
		fmt.Sprint(activity.Voids), file.amount(activity.Refunded), file.amount(total.Voided), strings.Join(unfinished, " + "), note)
	return answer{file: file}, nil
}

// operatorsIn names the operators whose players a report counts, which is all of them.
func operatorsIn(roster *operators.Roster) string {
	var names []string
	for _, operator := range roster.Operators() {
		names = append(names, cmp.Or(operator.Name, operator.ID))
	}
	return strings.Join(names, ", ")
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
