package office

import (
	"maps"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// line is the takings of a day, a table or a bet.
type line struct {
	game.Taking

	Name string
	// expectedPayouts is what the decided stakes would be paid at their exact returns, in cents.
	expectedPayouts float64
}

// add adds the taking of one bet at one table on one day.
func (l *line) add(taking game.Taking) {
	l.Taking = l.Plus(taking)
	l.expectedPayouts += taking.ExpectedPayouts()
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
func sumBy(takings store.Takings, nameOf func(store.TakingsKey) string) (lines []line) {
	sums := map[string]*line{}
	for key, taking := range takings {
		name := nameOf(key)
		if sums[name] == nil {
			sums[name] = &line{Name: name}
		}
		sums[name].add(taking)
	}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		lines = append(lines, *sums[name])
	}
	return lines
}

func totalOf(takings store.Takings) line {
	total := line{Name: "Total"}
	for _, taking := range takings {
		total.add(taking)
	}
	return total
}
