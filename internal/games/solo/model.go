package solo

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/sabot-games/sabot/internal/games/punto"
	"github.com/sabot-games/sabot/internal/jackpot"
	"github.com/sabot-games/sabot/internal/maths"
	"github.com/sabot-games/sabot/money"
)

// model adds the jackpot to a shoe's. Its tallies end with the rounds that win each level, and then those that win none.
type model struct {
	*punto.Model

	jackpot jackpot.Terms
	stake   money.Amount
}

const noBonus = len(jackpot.Levels)

func (s *settings) Model() (maths.Model, error) {
	shoe := s.shoeRules().plan()
	offer, err := s.Offer(bets)
	return model{&punto.Model{Plan: shoe, Offer: offer}, s.jackpot, s.MinBet.Amount}, cmp.Or(shoe.Check(), err)
}

func (m model) Odds() ([]maths.Odds, error) {
	odds, err := m.Model.Odds()
	return append(odds, maths.Odds{
		Bet: "jackpot", Kind: maths.Addition, Chance: m.jackpot.Chance(m.stake), Return: m.jackpot.Return(m.stake),
		Note: fmt.Sprintf("adds to every bet's return. It is for rounds of %s, and counts what goes into a pool as won.", m.stake),
	}), err
}

// Play draws the gaps between bonuses, which is the same as a draw for each round and much faster.
func (m model) Play(seed maths.Seed, rounds int) maths.Tally {
	draws := rand.New(rand.NewChaCha8(sha256.Sum256(seed[:])))
	rate := -math.Log1p(-maths.Float(m.jackpot.Chance(m.stake)))
	bonuses := make(maths.Tally, noBonus+1)
	bonuses[noBonus] = int64(rounds)
	for round := math.Floor(draws.ExpFloat64() / rate); round < float64(rounds); round += 1 + math.Floor(draws.ExpFloat64()/rate) {
		bonuses[m.jackpot.DrawLevel(draws)]++
		bonuses[noBonus]--
	}
	return append(m.Model.Play(seed, rounds), bonuses...)
}

func (m model) Settle(tally maths.Tally) []maths.Sample {
	coups, bonuses := tally[:len(tally)-noBonus-1], tally[len(tally)-noBonus-1:]
	var sample maths.Sample
	contribution := maths.Float(m.jackpot.Contribution.Rat())
	sample.Add(contribution, bonuses[noBonus])
	for _, level := range m.jackpot.Levels {
		sample.Add(contribution+float64(level.Start)/float64(m.stake), bonuses[level.Level])
	}
	return append(m.Model.Settle(coups), sample)
}
