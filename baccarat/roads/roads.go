// Package roads lays out the five scoreboards of baccarat, called roads, from the results of a shoe.
//
// Every road is a grid of six rows that grows to the right.
//
//   - The Bead Plate has one mark for each round, and fills column after column.
//   - The Big Road has one ring for each win, and starts a new column whenever the other side wins. A tie is noted on
//     the ring before it.
//   - The Big Eye, Small and Cockroach roads are derived from the Big Road. They compare each streak with the streak one,
//     two or three before it, and show [Red] where the pattern repeats and [Blue] where it breaks.
//
// [Of] turns a coup into a [Round], and [Draw] lays out the roads for a list of rounds. The result is positions and marks,
// which the caller renders. [Road.Text] is a minimal renderer.
package roads

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
)

// Round is what the roads show of one coup.
type Round struct {
	Winner baccarat.Side
	// Total is the winner's total. In a tie, it is the total of either hand.
	Total      int
	PlayerPair bool
	BankerPair bool
	Natural    bool
}

// Of returns the round that a finished coup puts on the roads.
func Of(coup baccarat.Coup) Round {
	return Round{
		Winner:     coup.Winner(),
		Total:      max(coup.Player.Total(), coup.Banker.Total()),
		PlayerPair: coup.Player.Pair(),
		BankerPair: coup.Banker.Pair(),
		Natural:    coup.Natural(),
	}
}

// Ring is one mark on the Big Road: a win, and the number of ties that followed it. The embedded Round is the win.
//
// Ties at the start of a shoe are counted on the first ring. Until a side has won, that ring's Winner is [baccarat.Tie].
type Ring struct {
	Round
	Ties int
}

// Board is the five roads of a shoe.
type Board struct {
	Bead      Road[Round]
	Big       Road[Ring]
	BigEye    Road[Colour]
	Small     Road[Colour]
	Cockroach Road[Colour]
}

// Draw lays out all five roads for the rounds of one shoe, which are given oldest first.
func Draw(rounds []Round) Board {
	wins := rings(rounds)
	lengths := streaks(rounds)
	derivedRoad := func(back int) Road[Colour] {
		return layOut(derive(lengths, back), func(a, b Colour) bool { return a == b })
	}
	return Board{
		Bead:      beads(rounds),
		Big:       layOut(wins, func(a, b Ring) bool { return a.Winner == b.Winner }),
		BigEye:    derivedRoad(1),
		Small:     derivedRoad(2),
		Cockroach: derivedRoad(3),
	}
}

// Ask returns the marks that the Big Eye, Small and Cockroach roads would get, in that order, if side won the next round.
// Scoreboards show this as the "ask road". For a side other than Player or Banker, all three are [None].
func Ask(rounds []Round, side baccarat.Side) [3]Colour {
	marks := [3]Colour{None, None, None}
	if side != baccarat.Player && side != baccarat.Banker {
		return marks
	}
	lengths := streaks(append(slices.Clip(rounds), Round{Winner: side}))
	last := len(lengths) - 1
	for i := range marks {
		marks[i] = colourOf(lengths, last, lengths[last], i+1)
	}
	return marks
}

// Counts is the statistics that a scoreboard shows beside the roads. Each field is a number of rounds.
type Counts struct {
	Rounds, Player, Banker, Tie, PlayerPairs, BankerPairs, Naturals int
}

// Count returns the statistics of rounds.
func Count(rounds []Round) Counts {
	count := func(holds func(Round) bool) (n int) {
		for _, round := range rounds {
			if holds(round) {
				n++
			}
		}
		return n
	}
	return Counts{
		Rounds:      len(rounds),
		Player:      count(func(r Round) bool { return r.Winner == baccarat.Player }),
		Banker:      count(func(r Round) bool { return r.Winner == baccarat.Banker }),
		Tie:         count(func(r Round) bool { return r.Winner == baccarat.Tie }),
		PlayerPairs: count(func(r Round) bool { return r.PlayerPair }),
		BankerPairs: count(func(r Round) bool { return r.BankerPair }),
		Naturals:    count(func(r Round) bool { return r.Natural }),
	}
}

func beads(rounds []Round) Road[Round] {
	road := make(Road[Round], len(rounds))
	for i, round := range rounds {
		road[i] = Cell[Round]{Column: i / Rows, Row: i % Rows, Mark: round}
	}
	return road
}

func rings(rounds []Round) []Ring {
	var drawn []Ring
	for _, round := range rounds {
		last := len(drawn) - 1
		switch {
		case round.Winner == baccarat.Tie && last < 0:
			drawn = append(drawn, Ring{Round: Round{Winner: baccarat.Tie}, Ties: 1})
		case round.Winner == baccarat.Tie:
			drawn[last].Ties++
		case last == 0 && drawn[0].Winner == baccarat.Tie:
			drawn[0].Round = round
		default:
			drawn = append(drawn, Ring{Round: round})
		}
	}
	return drawn
}
