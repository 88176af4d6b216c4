package office

import (
	"maps"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

// line is the daily of a day, a table or a bet.
type line struct {
	turnover.Sums

	Name string
	// expectedPayouts is what the decided stakes would be paid at their exact returns, in cents.
	expectedPayouts float64
}

// add adds the part of one bet at one table on one day.
func (l *line) add(part turnover.Sums) {
	l.Sums = l.Plus(part)
	l.expectedPayouts += part.ExpectedPayouts()
}

// HasRTP reports whether any stake was decided. Without one, both RTPs are NaN.
func (l line) HasRTP() bool { return !l.DecidedStakes.IsZero() }

// ActualRTP returns the share of the stakes that was paid back, per decision.
func (l line) ActualRTP() float64 { return l.perDecidedStake(l.DecidedPayouts.Float()) }

// ExactRTP returns the share that the odds pay back in the long run, for the same stakes.
func (l line) ExactRTP() float64 { return l.perDecidedStake(l.expectedPayouts) }

func (l line) perDecidedStake(cents float64) float64 {
	if !l.HasRTP() {
		return math.NaN()
	}
	return cents / l.DecidedStakes.Float()
}

// payoutsAtExactRTP returns, in cents, what Payouts would be if every decided stake had been paid its exact return.
func (l line) payoutsAtExactRTP() float64 {
	return l.Payouts.Minus(l.DecidedPayouts).Float() + l.expectedPayouts
}

// sumBy returns a line for each name that nameOf gives, in the order of the names.
func sumBy(daily turnover.Daily, nameOf func(turnover.Key) string) (lines []line) {
	sums := map[string]*line{}
	for key, part := range daily {
		name := nameOf(key)
		if sums[name] == nil {
			sums[name] = &line{Name: name}
		}
		sums[name].add(part)
	}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		lines = append(lines, *sums[name])
	}
	return lines
}

func totalOf(daily turnover.Daily) line {
	total := line{Name: "Total"}
	for _, part := range daily {
		total.add(part)
	}
	return total
}
