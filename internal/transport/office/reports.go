package office

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/store"
)

const longestReport = 366

type report struct {
	From, To, Table string
	Tables          []string
	Groups          []group
	Total           line
	Chart           template.HTML
	// GainEver is that of all tables since the first day, which the ledger must hold.
	GainEver turnover.Total
	Ledger   store.Holdings

	days     []string
	turnover turnover.Daily
}

type group struct {
	Title string
	Lines []line
}

// Agrees reports whether the ledger holds what the reports add up to.
func (r report) Agrees() bool { return r.GainEver == r.Ledger.Gain() }

func (o *Office) readReport(v visit) (r report, err error) {
	to, toErr := time.Parse(time.DateOnly, cmp.Or(v.FormValue("to"), store.Now().Format(time.DateOnly)))
	from, fromErr := time.Parse(time.DateOnly, cmp.Or(v.FormValue("from"), to.AddDate(0, 0, -29).Format(time.DateOnly)))
	if toErr != nil || fromErr != nil || from.After(to) || !to.Before(from.AddDate(0, 0, longestReport)) {
		return r, refusal.Invalid("malformed", "A report runs from one date, such as 2026-12-31, to another, over 1 to %d days.", longestReport)
	}
	for day := from; !day.After(to); day = day.AddDate(0, 0, 1) {
		r.days = append(r.days, day.Format(time.DateOnly))
	}
	r.From, r.To, r.Table = r.days[0], r.days[len(r.days)-1], v.FormValue("table")
	err = o.Store.Read(v.Context(), func(tx *store.Tx) (err error) {
		if r.turnover, err = tx.Turnover(store.FirstDay, store.LastDay); err != nil {
			return err
		}
		r.Ledger, err = tx.Holdings()
		return err
	})
	r.GainEver = totalOf(r.turnover).GGR()
	for _, table := range sumBy(r.turnover, func(key turnover.Key) string { return key.Table }) {
		r.Tables = append(r.Tables, table.Name)
	}
	maps.DeleteFunc(r.turnover, func(key turnover.Key, _ turnover.Sums) bool {
		return key.Day < r.From || key.Day > r.To || r.Table != "" && key.Table != r.Table
	})
	return r, err
}

func (o *Office) report(v visit) (answer, error) {
	r, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	r.Total, r.Groups = totalOf(r.turnover), []group{
		{"Day", sumBy(r.turnover, func(key turnover.Key) string { return key.Day })},
		{"Table", sumBy(r.turnover, func(key turnover.Key) string { return key.Table })},
		{"Bet", sumBy(r.turnover, func(key turnover.Key) string { return key.Bet })},
	}
	r.Chart = template.HTML(chartOf(r.days, r.Groups[0].Lines)) //nolint:gosec // Package svg escapes all text.
	return show("reports", "Reports", r), nil
}

func (o *Office) reportAsCSV(v visit) (answer, error) {
	r, err := o.readReport(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV(fmt.Sprintf("report-%s-%s.csv", r.From, r.To),
		"day", "table", "bet", "bets", "stakes", "payouts", "gain", "actual_return", "exact_return",
		"stakes_per_decision", "payouts_per_decision", "voided_stakes")
	if err != nil {
		return answer{}, err
	}
	inOrder := func(a, b turnover.Key) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Table, b.Table), cmp.Compare(a.Bet, b.Bet))
	}
	for _, key := range slices.SortedFunc(maps.Keys(r.turnover), inOrder) {
		var l line
		l.add(r.turnover[key])
		file.add(key.Day, asText(key.Table), key.Bet, fmt.Sprint(l.Bets), file.amount(l.Stakes), file.amount(l.Payouts), file.amount(l.GGR()),
			file.ratio(l.ActualRTP()), file.ratio(l.ExactRTP()), file.amount(l.DecidedStakes), file.amount(l.DecidedPayouts), file.amount(l.Voided))
	}
	return answer{file: file}, nil
}
