package jackpot

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

const heaviestWeight = 1_000_000_000

// Settings is the [jackpot] part of the settings file. docs/reference/settings.md describes each field.
type Settings struct {
	StakePerBonus game.Money          `toml:"stake_per_bonus"`
	Contribution  Share               `toml:"contribution"`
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

// Defaults returns the settings that a file changes.
func Defaults() Settings {
	amount := func(a money.Amount) game.Money { return game.Money{Amount: a} }
	return Settings{
		StakePerBonus: amount(10_000_00),
		Contribution:  Share{4000},
		Weights:       byLevel[int64]{70, 22, 7, 1},
		Starts:        byLevel[game.Money]{amount(5_00), amount(15_00), amount(40_00), amount(200_00)},
	}
}

// Terms checks the settings.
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

// Share is a part of a stake. It is written as a percentage: "0.4%".
type Share struct{ millionths int64 }

var percentage = regexp.MustCompile(`^\d{1,2}(\.\d{1,4})? ?%$`)

// UnmarshalText reads a percentage below 100, with up to four decimals.
func (s *Share) UnmarshalText(text []byte) error {
	percent, isNumber := new(big.Rat), percentage.Match(text)
	if isNumber {
		_, isNumber = percent.SetString(strings.TrimRight(string(text), " %"))
	}
	if !isNumber {
		return fmt.Errorf(`%.24q is not a share: write a percentage below 100 with up to four decimals, such as "0.4%%"`, text)
	}
	s.millionths = percent.Mul(percent, big.NewRat(10_000, 1)).Num().Int64()
	return nil
}

// MarshalText writes the percentage with as few decimals as it needs.
func (s Share) MarshalText() ([]byte, error) {
	percent := big.NewRat(s.millionths, 10_000).FloatString(4)
	return []byte(strings.TrimSuffix(strings.TrimRight(percent, "0"), ".") + "%"), nil
}

// Rat returns the share as a fraction.
func (s Share) Rat() *big.Rat { return big.NewRat(s.millionths, 1_000_000) }
