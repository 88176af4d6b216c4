package solo

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// model adds the jackpot to the model of a shoe. Its tally is the shoe's, followed by the number of rounds that win each level,
// and last the number that win none.
type model struct {
	*common.Model

	jackpot jackpot.Terms
	stake   money.Amount
}

const noBonus = len(jackpot.Levels)

func (s *settings) Model() (odds.Model, error) {
	shoe := s.plan()
	offer, err := s.offer()
	return model{&common.Model{Plan: shoe, Offer: offer}, s.jackpot, s.MinBet.Amount}, cmp.Or(shoe.Check(), err)
}

func (m model) Odds() ([]odds.Odds, error) {
	figures, err := m.Model.Odds()
	return append(figures, odds.Odds{
		Bet: "jackpot", Kind: odds.Addition, Chance: m.jackpot.Chance(m.stake), Return: m.jackpot.Return(m.stake),
		Note: fmt.Sprintf("adds to every bet's return. It is for rounds of %s, and counts what goes into a pool as won.", m.stake),
	}), err
}

// Play draws the gaps between bonuses, which is the same as a draw for each round and much faster.
func (m model) Play(seed odds.Seed, rounds int) odds.Tally {
	draws := rand.New(rand.NewChaCha8(sha256.Sum256(seed[:])))
	rate := -math.Log1p(-odds.Float(m.jackpot.Chance(m.stake)))
	bonuses := make(odds.Tally, noBonus+1)
	bonuses[noBonus] = int64(rounds)
	roundsWithoutBonus := func() float64 { return math.Floor(draws.ExpFloat64() / rate) }
	for round := roundsWithoutBonus(); round < float64(rounds); round += 1 + roundsWithoutBonus() {
		bonuses[m.jackpot.DrawLevel(draws)]++
		bonuses[noBonus]--
	}
	return append(m.Model.Play(seed, rounds), bonuses...)
}

func (m model) Settle(tally odds.Tally) []odds.Sample {
	coups, bonuses := tally[:len(tally)-noBonus-1], tally[len(tally)-noBonus-1:]
	var sample odds.Sample
	contribution := odds.Float(m.jackpot.Contribution.Rat())
	sample.Add(contribution, bonuses[noBonus])
	for _, level := range m.jackpot.Levels {
		sample.Add(contribution+float64(level.Start)/float64(m.stake), bonuses[level.Level])
	}
	return append(m.Model.Settle(coups), sample)
}

func (m model) Staked(stakes map[string]money.Amount) (odds.FixedStakes, error) {
	staked, err := m.Model.Staked(stakes)
	staked.Note = "The jackpot is left out."
	return staked, err
}
