package jackpot

import (
	"io"
	"math/big"
	"math/rand/v2"

	"github.com/sabot-games/sabot/internal/core/fair"
)

const (
	// Cards is the number of cards to pick from.
	Cards = toMatch * len(Levels)
	// toMatch is how many cards of one suit win its pool.
	toMatch = 3
)

// Script is the suits that a bonus will show, in the order of the picks, whichever positions the player chooses. Its last card
// makes three of a suit, and that suit is the level won. A card of the script is secret until it is turned.
type Script []Level

// Draw returns the bonus that a round starts, or nil. The value is that of the round's stake, in cents of the base currency.
// The draw's randomness has nothing to do with any shoe's.
func (t Terms) Draw(random io.Reader, value *big.Rat) (Script, error) {
	if t.IsOff {
		return nil, nil
	}
	seed, err := fair.NewSeed(random)
	if err != nil {
		return nil, err
	}
	draws := rand.New(rand.NewChaCha8(seed))
	cents, fraction := splitWhole(value)
	ticket := draws.Int64N(int64(t.StakePerBonus))
	// Each whole cent of the stake holds one ticket. A fraction of a cent wins the next ticket with that chance.
	isWon := ticket < cents || ticket == cents && draws.Float64() < fraction
	if !isWon {
		return nil, nil
	}
	return freePick(draws).endingIn(t.DrawLevel(draws)), nil
}

// DrawLevel returns a level by the weights.
func (t Terms) DrawLevel(draws *rand.Rand) Level {
	level, ticket := Clubs, draws.Int64N(t.weights())
	for ticket >= t.Levels[level].Weight {
		ticket -= t.Levels[level].Weight
		level++
	}
	return level
}

// freePick returns the suits that a player would turn from twelve well-shuffled cards, up to the first three of a suit.
func freePick(draws *rand.Rand) (script Script) {
	for _, card := range draws.Perm(Cards) {
		script = append(script, Level(card/toMatch))
		if script.Matches() {
			break
		}
	}
	return script
}

// endingIn swaps two suits throughout the script, so that it wins the given level. The result is as likely as any free pick
// that wins this level, so it shows no more near misses than chance would.
func (s Script) endingIn(level Level) Script {
	matched := s.Level()
	for i, suit := range s {
		switch suit {
		case matched:
			s[i] = level
		case level:
			s[i] = matched
		}
	}
	return s
}

// Matches reports whether the last card is the first to make three of a suit.
func (s Script) Matches() bool {
	var shown [len(Levels)]int
	for i, suit := range s {
		shown[suit]++
		if shown[suit] == toMatch {
			return i == len(s)-1
		}
	}
	return false
}

// Level returns the level that the script wins.
func (s Script) Level() Level { return s[len(s)-1] }
