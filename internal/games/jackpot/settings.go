package jackpot

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

const heaviestWeight = 1_000_000_000

// Settings is the [jackpot] part of the settings file. docs/reference/settings.md describes each field.
type Settings struct {
	StakePerBonus game.Money          `toml:"stake_per_bonus"`
	Contribution  game.Share          `toml:"contribution"`
	Weights       byLevel[int64]      `toml:"weights"`
	Starts        byLevel[game.Money] `toml:"starts"`
}

type byLevel[Value any] struct {
	Clubs    Value `toml:"clubs"`
	Diamonds Value `toml:"diamonds"`
	Hearts   Value `toml:"hearts"`
	Spades   Value `toml:"spades"`
}

func (b byLevel[Value]) of(level Level) Value {
	return [...]Value{b.Clubs, b.Diamonds, b.Hearts, b.Spades}[level]
}

// Feeder is the settings of a table that plays for the jackpot. They are given its terms before they are set up.
type Feeder interface{ Feed(Terms) }

// Defaults returns the settings that apply where the file says nothing.
func Defaults() Settings {
	amount := func(a money.Amount) game.Money { return game.Money{Amount: a} }
	return Settings{
		StakePerBonus: amount(10_000_00),
		Contribution:  game.ShareOf(4000),
		Weights:       byLevel[int64]{70, 22, 7, 1},
		Starts:        byLevel[game.Money]{amount(5_00), amount(15_00), amount(40_00), amount(200_00)},
	}
}

// Terms validates the settings, and returns the terms that they describe.
func (s Settings) Terms() (Terms, error) {
	terms := Terms{StakePerBonus: s.StakePerBonus.Amount, Contribution: s.Contribution}
	if terms.StakePerBonus <= 0 || terms.StakePerBonus > money.Max {
		return terms, game.BadSetting("jackpot.stake_per_bonus", "must be between 0.01 and %s", money.Max)
	}
	for _, level := range Levels {
		// A pool that could not be won would swallow its contributions.
		if weight := s.Weights.of(level); weight < 1 || weight > heaviestWeight {
			return terms, game.BadSetting("jackpot.weights."+level.String(), "must be between 1 and %d", heaviestWeight)
		}
		if start := s.Starts.of(level).Amount; start < 0 || start > game.LargestLimit {
			return terms, game.BadSetting("jackpot.starts."+level.String(), "must be between 0.00 and %s", game.LargestLimit)
		}
		terms.Levels = append(terms.Levels, LevelTerms{Level: level, Weight: s.Weights.of(level), Start: s.Starts.of(level).Amount})
	}
	return terms, nil
}
