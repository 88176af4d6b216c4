package roads

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
)

// Colour is a mark on a derived road: Big Eye, Small or Cockroach. It does not stand for Banker or Player.
// Its value is the letter that represents it in text.
type Colour byte

// The marks.
const (
	// Red means that the Big Road repeated the pattern of an earlier streak.
	Red Colour = 'r'
	// Blue means that the Big Road broke that pattern.
	Blue Colour = 'b'
	// None is what [Ask] returns for a road that would get no mark, because the shoe has too few streaks so far.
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

// streaks returns the length of each run of wins by one side, oldest first. Ties are ignored.
func streaks(rounds []Round) []int {
	var lengths []int
	var side baccarat.Side
	for _, round := range rounds {
		switch {
		case round.Winner == baccarat.Tie:
		case round.Winner == side && len(lengths) > 0:
			lengths[len(lengths)-1]++
		default:
			side = round.Winner
			lengths = append(lengths, 1)
		}
	}
	return lengths
}

// derive returns the marks of a derived road from the lengths of the streaks. back is how many streaks the road looks
// back: 1 for Big Eye, 2 for Small and 3 for Cockroach.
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

// colourOf returns the mark for one win. streak is the index of its streak, and depth is its position in the streak,
// counted from 1.
func colourOf(lengths []int, streak, depth, back int) Colour {
	var repeats bool
	switch {
	case depth == 1 && streak > back:
		// A new streak is red if the streak that has just ended is as long as the one it is compared with.
		repeats = lengths[streak-1] == lengths[streak-1-back]
	case depth > 1 && streak >= back:
		// A streak that goes on is blue only at the win that makes it longer than the one it is compared with.
		repeats = lengths[streak-back] != depth-1
	default:
		return None
	}
	if repeats {
		return Red
	}
	return Blue
}
