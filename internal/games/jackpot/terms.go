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
	IsOff         bool         `json:"off,omitempty" doc:"No bonus starts, and nothing goes into the pools. One that has started is paid."`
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
	if t.IsOff {
		return meanStart
	}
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
	if t.IsOff {
		return turnover.Total{}
	}
	return turnover.TotalOf(stake).Times(big.NewRat(t.Contribution.Millionths(), 1))
}

// WorseThan returns the pools that would be harder to win under these terms than under earlier ones, or would grow more slowly.
// A lower starting value is not among the reasons, because it applies only once its pool has been won.
func (t Terms) WorseThan(earlier Terms) (levels []Level) {
	for _, level := range Levels {
		isRarer := t.chancePerCent(level).Cmp(earlier.chancePerCent(level)) < 0
		if isRarer || t.Contribution.Millionths() < earlier.Contribution.Millionths() {
			levels = append(levels, level)
		}
	}
	return levels
}

func (t Terms) chancePerCent(level Level) *big.Rat {
	share := big.NewRat(t.Levels[level].Weight, t.weights())
	return share.Mul(share, t.Chance(1))
}

// floor returns the least that the house keeps in a pool.
func (t Terms) floor(level Level) money.Amount {
	if t.IsOff {
		return 0
	}
	return t.Levels[level].Start
}

func (t Terms) weights() (sum int64) {
	for _, level := range t.Levels {
		sum += level.Weight
	}
	return sum
}
