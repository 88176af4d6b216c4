package reports

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

// Line is the turnover of a day, a table or a bet, or of everything in a report.
type Line struct {
	turnover.Sums

	Name string
	// expectedPayouts is what the decided stakes would be paid at their exact RTPs, in cents. It is worked out for each row
	// before the rows are added up, because bets differ in their RTP.
	expectedPayouts float64
}

func (l *Line) add(row Line) {
	l.Sums = l.Plus(row.Sums)
	l.expectedPayouts += row.expectedPayouts
}

// HasRTP reports whether any stake was decided. Without one, both RTPs are NaN.
func (l Line) HasRTP() bool { return !l.DecidedStakes.IsZero() }

// ActualRTP returns the share of the stakes that was paid back, per decision.
func (l Line) ActualRTP() float64 { return l.perDecidedStake(l.DecidedPayouts.Float()) }

// ExactRTP returns the share that the odds pay back in the long run, for the same stakes.
func (l Line) ExactRTP() float64 { return l.perDecidedStake(l.expectedPayouts) }

func (l Line) perDecidedStake(cents float64) float64 {
	if !l.HasRTP() {
		return math.NaN()
	}
	return cents / l.DecidedStakes.Float()
}

// payoutsAtExactRTP returns, in cents, what Payouts would be if every decided stake had been paid its exact RTP.
func (l Line) payoutsAtExactRTP() float64 {
	return l.Payouts.Minus(l.DecidedPayouts).Float() + l.expectedPayouts
}

// Row is the turnover of one currency's stakes on one bet at one table on one day. That is the finest that is stored.
// Its Line has no name.
type Row struct {
	turnover.Key
	Line
}

// rowsOf returns the rows ordered by day, table, bet and currency.
func rowsOf(daily turnover.Daily) []Row {
	rows := make([]Row, 0, len(daily))
	for key, sums := range daily {
		sums = sums.InCents(key.Currency)
		rows = append(rows, Row{Key: key, Line: Line{Sums: sums, expectedPayouts: sums.ExpectedPayouts()}})
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Table, b.Table), cmp.Compare(a.Bet, b.Bet), a.Currency.Compare(b.Currency))
	})
	return rows
}

// sumBy adds up the rows for which nameOf gives the same name. It returns the lines in the order of their names.
func sumBy(rows []Row, nameOf func(Row) string) []Line {
	byName := map[string]Line{}
	for _, row := range rows {
		name := nameOf(row)
		line := byName[name]
		line.Name = name
		line.add(row.Line)
		byName[name] = line
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Line) int { return cmp.Compare(a.Name, b.Name) })
}

func totalOf(rows []Row) Line {
	total := Line{Name: "Total"}
	for _, row := range rows {
		total.add(row.Line)
	}
	return total
}
