package roads

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
)

// Colour is a mark of the Big Eye, Small or Cockroach road. Its value is the letter that it is written with.
type Colour byte

// The marks.
const (
	// Red says that the shoe repeats itself.
	Red Colour = 'r'
	// Blue says that it does not.
	Blue Colour = 'b'
	// None is the answer of a road that has not started yet.
	None Colour = '.'
)

// MarshalText writes the mark's letter.
func (c Colour) MarshalText() ([]byte, error) { return []byte{byte(c)}, nil }

// UnmarshalText reads a mark's letter.
func (c *Colour) UnmarshalText(text []byte) error {
	if len(text) != 1 || !slices.Contains([]Colour{Red, Blue, None}, Colour(text[0])) {
		return fmt.Errorf(`%.24q is not "r", "b" or "."`, text)
	}
	*c = Colour(text[0])
	return nil
}

// streaks returns the length of each run of wins by one side. Ties break no run.
func streaks(rounds []Round) []int {
	var lengths []int
	var side baccarat.Side
	for _, round := range rounds {
		switch {
		case round.Winner == baccarat.Tie:
		case round.Winner == side && len(lengths) > 0:
			lengths[len(lengths)-1]++
		default:
			side, lengths = round.Winner, append(lengths, 1)
		}
	}
	return lengths
}

// derive returns the marks of the road that looks back so many streaks.
func derive(lengths []int, back int) []Colour {
	var marks []Colour
	for streak, length := range lengths {
		for depth := 1; depth <= length; depth++ {
			if mark := colourOf(lengths, streak, depth, back); mark != None {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// colourOf returns the mark for the win that makes a streak (counted from 0) depth wins long.
func colourOf(lengths []int, streak, depth, back int) Colour {
	var repeats bool
	switch {
	case depth == 1 && streak > back:
		repeats = lengths[streak-1] == lengths[streak-1-back]
	case depth > 1 && streak >= back:
		repeats = lengths[streak-back] != depth-1
	default:
		return None
	}
	if repeats {
		return Red
	}
	return Blue
}
