package odds

import (
	"math/big"
	"math/rand/v2"

	"github.com/sabot-games/sabot/money"
)

// Even is the [Model] of a simple game: every round has one of a few results that are equally likely, as a die's faces or a
// wheel's pockets are, and every bet either wins or loses.
type Even struct {
	// Description is what [Model.About] returns.
	Description string
	// Results is the number of results. They are numbered from 0.
	Results int
	Bets    []EvenBet
}

// EvenBet is one bet of an [Even] game.
type EvenBet struct {
	Name string
	Pays money.Odds
	Wins func(result int) bool
}

// About returns the description.
func (m Even) About() string { return m.Description }

// RTP returns what the bet with that index brings back on average for a stake of 1.
func (m Even) RTP(i int) *big.Rat { return new(big.Rat).Mul(m.chance(m.Bets[i]), m.Bets[i].prize()) }

func (m Even) chance(bet EvenBet) *big.Rat {
	var wins int64
	for result := range m.Results {
		if bet.Wins(result) {
			wins++
		}
	}
	return big.NewRat(wins, int64(m.Results))
}

// prize returns what a win brings back for a stake of 1, the stake included.
func (b EvenBet) prize() *big.Rat { return new(big.Rat).Add(b.Pays.Rat(), big.NewRat(1, 1)) }

// Odds counts the results that each bet wins on.
func (m Even) Odds() (figures []Odds, _ error) {
	for i, bet := range m.Bets {
		rtp := m.RTP(i)
		variance := new(big.Rat).Sub(bet.prize(), rtp)
		variance.Mul(variance, rtp)
		figures = append(figures, Odds{Bet: bet.Name, Pays: bet.Pays.Rat(), Chance: m.chance(bet), Return: rtp, Variance: variance})
	}
	return figures, nil
}

// Play counts how often each result comes.
func (m Even) Play(seed Seed, rounds int) Tally {
	draws, tally := rand.New(rand.NewChaCha8(seed)), make(Tally, m.Results)
	for range rounds {
		tally[draws.IntN(m.Results)]++
	}
	return tally
}

// Settle pays every bet on every result of the tally.
func (m Even) Settle(tally Tally) []Sample {
	samples := make([]Sample, len(m.Bets))
	for i, bet := range m.Bets {
		for result, times := range tally {
			if bet.Wins(result) {
				samples[i].Add(Float(bet.prize()), times)
			} else {
				samples[i].Add(0, times)
			}
		}
	}
	return samples
}
