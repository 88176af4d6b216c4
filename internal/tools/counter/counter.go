// Package counter estimates by simulation what a perfect card counter would gain at a baccarat table.
//
// The counter sees what any player sees: the face-up burn card, and the cards of each coup. Before each round, they compute
// every bet's exact RTP from the cards that they have not seen, and stake 1 on each bet whose RTP is above 100%.
// The amount by which it is above is the bet's edge.
package counter

import (
	"context"
	"errors"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// blockSize is the number of rounds in a block of the simulation, about 200 shoes. Changing it changes the results of every seed.
const blockSize = 1 << 14

// Study is the result of a simulation. It counts only shoes that were dealt to the end, because the late rounds matter most.
type Study struct {
	odds.Subject

	// Played is below the run's rounds if it was interrupted.
	Played int64

	run   odds.Run
	table *common.Model
	sums  sums
}

// sums accumulates the counter's results over many shoes.
type sums struct {
	shoes, rounds int64
	// longest is the number of rounds in the longest shoe.
	longest int
	// until[bet][round] is what the counter gets from a bet between the start of a shoe and the end of that round.
	// bet is an index into the table's offered bets, and round counts from 0.
	until [][]runningTotal
}

type runningTotal struct {
	// bets is the number of bets placed, over all shoes.
	bets int64
	// gain has one value for each shoe: the sum of the edges that were bet on. That is the expected gain, which is far less
	// noisy than the actual wins and losses.
	gain odds.Sample
}

// Run simulates the rounds of run. If ctx ends first, it returns the study of the rounds played so far.
func Run(ctx context.Context, subject odds.Subject, table *common.Model, run odds.Run) (Study, error) {
	s := Study{Subject: subject, run: run, table: table, sums: newSums(table)}
	formulas := table.Offer.Formulas()
	play := func(seed odds.Seed, rounds int) sums {
		block := newSums(table)
		dealer := table.Dealer(seed)
		for rounds > 0 {
			edges, isWhole := countShoe(table, formulas, dealer.Next(), rounds)
			rounds -= len(edges)
			if isWhole {
				block.addShoe(edges)
			}
		}
		return block
	}
	s.Played = odds.InBlocks(ctx, run, blockSize, play, s.sums.add)
	if s.sums.shoes == 0 {
		return s, errors.New("not one shoe was dealt to its end: give more --rounds")
	}
	return s, nil
}

func newSums(table *common.Model) (s sums) {
	const shortestCoup = 4
	for range table.Offer.Bets {
		s.until = append(s.until, make([]runningTotal, table.Plan.Decks*card.PerDeck/shortestCoup))
	}
	return s
}

// countShoe deals up to limit rounds of a shoe. edges[round][bet] is the player's edge on each offered bet before that round,
// which is negative if the house has the edge. isWhole reports whether the shoe was dealt to its cut card.
func countShoe(table *common.Model, formulas []baccarat.Formula, cards []card.Card, limit int) (edges [][]float64, isWhole bool) {
	// The errors ignored here cannot occur: the cards come from this shoe, and at least six lie behind the cut card.
	unseen, _ := baccarat.NewShoe(table.Plan.Decks)
	if table.Plan.Burn {
		unseen, _ = unseen.Without(cards[0])
	}
	for rest := cards[table.Plan.Burnt(cards[0]):]; len(rest) >= table.Plan.Cut; {
		if len(edges) == limit {
			return edges, false
		}
		analysis, _ := baccarat.Analyse(unseen)
		edge := make([]float64, len(formulas))
		for i, formula := range formulas {
			edge[i] = formula.FloatReturn(&analysis) - 1
		}
		var coup baccarat.Coup
		coup, rest, _ = baccarat.Play(rest)
		unseen, _ = unseen.Without(slices.Concat(coup.Player, coup.Banker)...)
		edges = append(edges, edge)
	}
	return edges, true
}

func (s *sums) addShoe(edges [][]float64) {
	s.shoes++
	s.rounds += int64(len(edges))
	s.longest = max(s.longest, len(edges))
	for bet, until := range s.until {
		var bets int64
		var gain float64
		for round := range until {
			if round < len(edges) && edges[round][bet] > 0 {
				bets++
				gain += edges[round][bet]
			}
			until[round].bets += bets
			until[round].gain.Add(gain, 1)
		}
	}
}

func (s *sums) add(other sums) {
	s.shoes += other.shoes
	s.rounds += other.rounds
	s.longest = max(s.longest, other.longest)
	for bet, until := range other.until {
		for round, more := range until {
			s.until[bet][round].bets += more.bets
			s.until[bet][round].gain.Join(more.gain)
		}
	}
}
