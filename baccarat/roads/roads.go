// Package roads draws the five scoreboards of baccarat from a shoe's results.
package roads

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat"
)

// Round is what the roads show of one coup.
type Round struct {
	Winner baccarat.Side
	// Total is the winning total, or both hands' in a tie.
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

// Ring is one mark of the Big Road: a win and the ties after it. The first ring also takes the ties before it,
// and has [baccarat.Tie] as its Winner until a side has won. Its pairs and natural are those of the win.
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

// Draw returns the roads of rounds, which are given oldest first.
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

// Ask returns the next mark of the Big Eye, Small and Cockroach roads if side wins the next round.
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

// Counts is the tally beside the roads.
type Counts struct {
	Rounds, Player, Banker, Tie, PlayerPairs, BankerPairs, Naturals int
}

// Count tallies rounds.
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
