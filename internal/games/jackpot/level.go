// Package jackpot is the card jackpot: four progressive pools that tables share, and the pick that wins one of them.
// Like a game, it has no I/O or clock.
package jackpot

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Level is one of the four pools. It is written as its suit.
type Level uint

// The levels, lowest first.
const (
	Clubs Level = iota
	Diamonds
	Hearts
	Spades
)

// Levels is every level, lowest first.
var Levels = [...]Level{Clubs, Diamonds, Hearts, Spades}

var levelNames = [len(Levels)]string{"clubs", "diamonds", "hearts", "spades"}

// Pool returns the level's account.
func (l Level) Pool() ledger.Account { return ledger.Pool("jackpot:" + l.String()) }

func (l Level) String() string { return levelNames[l] }

// MarshalText writes the level's suit.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's suit.
func (l *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%.24q is no level of the jackpot", text)
	}
	*l = Level(i)
	return nil
}
