package jackpot

import (
	"math/big"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// Terms is how the jackpot is funded and won.
type Terms struct {
	StakePerBonus money.Amount `json:"stake_per_bonus" doc:"A round's chance of a bonus is its stake divided by this, at most 1."`
	Contribution  game.Share   `json:"contribution" doc:"The share of each stake that the house splits evenly between the pools."`
	Levels        []LevelTerms `json:"levels" doc:"Lowest first."`
}

// LevelTerms is one pool's part of the terms.
type LevelTerms struct {
	Level  Level        `json:"level" enum:"clubs,diamonds,hearts,spades"`
	Weight int64        `json:"weight" doc:"Its share of all weights is its share of the bonuses."`
	Start  money.Amount `json:"start" doc:"What the house puts in at first, and after a win."`
}

// Return returns what the jackpot adds in the long run to the return of a round with that stake. It is the same for
// every stake up to StakePerBonus, and less for a larger one, which cannot buy more than one bonus.
func (t Terms) Return(stake money.Amount) *big.Rat {
	meanStart := new(big.Rat)
	for _, level := range t.Levels {
		chance := big.NewRat(level.Weight, t.weights())
		meanStart.Add(meanStart, chance.Mul(chance, big.NewRat(int64(level.Start), 1)))
	}
	fromStarts := meanStart.Quo(meanStart, big.NewRat(int64(max(stake, t.StakePerBonus)), 1))
	return fromStarts.Add(fromStarts, t.Contribution.Rat())
}

// Chance returns the probability that a round with that stake starts a bonus.
func (t Terms) Chance(stake money.Amount) *big.Rat {
	return big.NewRat(int64(min(stake, t.StakePerBonus)), int64(t.StakePerBonus))
}

// Convert changes the amounts to a viewer's currency, in place.
func (t *Terms) Convert(viewer game.Viewpoint) {
	t.StakePerBonus = viewer.Shown(t.StakePerBonus)
	for i, level := range t.Levels {
		t.Levels[i].Start = viewer.Shown(level.Start)
	}
}

// ContributionOf returns the jackpot's share of a stake, as a [game.Contribution] counts it.
func (t Terms) ContributionOf(stake money.Amount) turnover.Total {
	return turnover.TotalOf(stake).Times(big.NewRat(t.Contribution.Millionths(), 1))
}

func (t Terms) weights() (sum int64) {
	for _, level := range t.Levels {
		sum += level.Weight
	}
	return sum
}
