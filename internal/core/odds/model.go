// Package odds reports the return to player (RTP) of a table's bets, both exactly and by simulation.
// Each game supplies its mathematics as a [Model]. This package runs the simulation in parallel and formats the reports.
package odds

import (
	"math"
	"math/big"
)

// Model is the mathematics of one table: its game and settings, without players, balances or time.
type Model interface {
	// About describes the game and its main settings in one line.
	About() string
	// Odds returns the exact figures of every bet.
	Odds() ([]Odds, error)
	// Play simulates exactly that many rounds. The same seed must always give the same tally, and every tally must have the
	// same length, even for 0 rounds. Play is called from several goroutines at once.
	Play(seed Seed, rounds int) Tally
	// Settle computes the payouts for the rounds in a tally. It returns one sample for each entry of Odds, in the same order.
	Settle(Tally) []Sample
}

// Odds is one bet's exact figures, for a stake of 1.
type Odds struct {
	Bet string
	// Pays is x in the odds x:1. It is nil if the bet has no single figure, for example because it has several prizes.
	Pays *big.Rat
	// Chance is the probability of a win.
	Chance *big.Rat
	// Return is the RTP: the average payout, including the stake.
	Return *big.Rat
	// Variance is the variance of the payout. It is nil if the payout depends on the size of a pool.
	Variance *big.Rat
	Kind     Kind
	// Note is an optional sentence that helps to read the figures.
	Note string
	// Prizes is set for a bet that has several.
	Prizes []Prize
}

// Prize is one of a bet's prizes. Pays is x in the odds x:1, which is 0 for a push.
type Prize struct{ Pays, Chance *big.Rat }

// Kind says whether a line of a report is a bet, or further information about bets.
type Kind int

// The kinds.
const (
	// Bet is a bet that the table accepts under that name.
	Bet Kind = iota
	// Way is another way to play or measure one of the bets, such as letting a win ride on the next round.
	Way
	// Addition is a return that comes on top of every bet's own, such as a jackpot's.
	Addition
)

// floor is the lowest RTP that regulators usually allow.
var floor = big.NewRat(3, 4)

// IsBelowFloor reports whether the bet returns less than 75%.
func (o Odds) IsBelowFloor() bool { return o.Kind != Addition && o.Return.Cmp(floor) < 0 }

// Tally counts simulated rounds by their outcome. Each model decides which outcome an index stands for.
type Tally []int64

// Sample accumulates the simulated payouts of one bet, for a stake of 1.
type Sample struct {
	Plays int64
	// CutCardEffect is the expected difference between the sample's mean and the exact RTP. The exact RTP is for the first
	// round of a full shoe, while the simulation deals each shoe down to its cut card.
	CutCardEffect float64

	sum, squares float64
}

// Add records that the payout returned occurred that many times.
func (s *Sample) Add(returned float64, times int64) {
	s.Plays += times
	// The conversions stop the compiler from fusing a multiply and an add, which rounds differently on some processors.
	s.sum += float64(returned * float64(times))
	s.squares += float64(returned * returned * float64(times))
}

// Join adds another sample's plays.
func (s *Sample) Join(other Sample) {
	s.Plays += other.Plays
	s.sum += other.sum
	s.squares += other.squares
}

// Mean returns the average payout, which is the simulated RTP. It is NaN if there are no plays.
func (s Sample) Mean() float64 { return s.sum / float64(s.Plays) }

// StandardError returns the standard error of the mean, assuming independent plays. It is NaN for fewer than two plays.
func (s Sample) StandardError() float64 {
	if s.Plays < 2 {
		return math.NaN()
	}
	squaredDeviations := max(s.squares-float64(s.sum*s.Mean()), 0)
	variance := squaredDeviations / float64(s.Plays-1)
	return math.Sqrt(variance / float64(s.Plays))
}

// Float converts an exact figure to floating point. It returns NaN for nil.
func Float(exact *big.Rat) float64 {
	if exact == nil {
		return math.NaN()
	}
	f, _ := exact.Float64()
	return f
}
