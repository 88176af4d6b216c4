// Package odds works out and prints what a table returns, exactly and by simulation. Each game brings a [Model].
package odds

import (
	"math"
	"math/big"
)

// Model is a table's game without players, money or time.
type Model interface {
	// About says in a line what is being played.
	About() string
	// Odds returns the exact figures of every bet.
	Odds() ([]Odds, error)
	// Play plays exactly that many rounds. The seed is all that the tally depends on.
	Play(seed Seed, rounds int) Tally
	// Settle pays a tally's rounds, and returns a sample for each of the Odds, in their order.
	Settle(Tally) []Sample
}

// Odds is one bet's exact figures, for a stake of 1.
type Odds struct {
	Bet string
	// Pays is the odds to 1, or nil where no one number says them.
	Pays *big.Rat
	// Chance is that of a win, and Return includes the stake. Variance is nil where a pool's size enters.
	Chance, Return, Variance *big.Rat
	Kind                     Kind
	// Note is a sentence that the figures need.
	Note string
}

// Kind tells the bets that a table takes from the other lines of a report.
type Kind int

// The kinds.
const (
	// Bet is one that a table takes by that name.
	Bet Kind = iota
	// Way is another way to play or to count one of those.
	Way
	// Addition adds its return to that of every bet.
	Addition
)

// floor is the lowest return that regulators usually allow.
var floor = big.NewRat(3, 4)

// IsBelowFloor reports whether the bet returns less than 75%.
func (o Odds) IsBelowFloor() bool { return o.Kind != Addition && o.Return.Cmp(floor) < 0 }

// Tally counts rounds by how they ended. What each place stands for is the model's business.
type Tally []int64

// Sample sums up what a stake of 1 brought back.
type Sample struct {
	Plays int64
	// CutCardEffect is how far the mean is expected to lie from the exact return, which is that of a single round.
	CutCardEffect float64

	sum, squares float64
}

// Add notes a return that came that many times.
func (s *Sample) Add(returned float64, times int64) {
	s.Plays += times
	// The conversions keep a compiler from fusing the operations, which would round differently on another processor.
	s.sum += float64(returned * float64(times))
	s.squares += float64(returned * returned * float64(times))
}

// Join adds another sample's plays.
func (s *Sample) Join(other Sample) {
	s.Plays, s.sum, s.squares = s.Plays+other.Plays, s.sum+other.sum, s.squares+other.squares
}

// Mean returns the average, which is NaN without any plays.
func (s Sample) Mean() float64 { return s.sum / float64(s.Plays) }

// StandardError returns that of the mean, for plays that are independent. It is NaN for fewer than two.
func (s Sample) StandardError() float64 {
	if s.Plays < 2 {
		return math.NaN()
	}
	return math.Sqrt(max(s.squares-float64(s.sum*s.Mean()), 0) / float64(s.Plays-1) / float64(s.Plays))
}

// Float returns an exact figure in floating point, and NaN for none.
func Float(exact *big.Rat) float64 {
	if exact == nil {
		return math.NaN()
	}
	f, _ := exact.Float64()
	return f
}
