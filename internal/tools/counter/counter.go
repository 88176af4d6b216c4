// Package counter works out what a perfect card counter gains at a table. The counter sees what any player sees: the
// burn card that is shown and the cards of each coup. Before each round they know every bet's exact return from the cards
// that they have not seen, and stake 1 on each bet that returns more than 1.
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

// blockSize is about 200 shoes. Changing it changes what every seed gives.
const blockSize = 1 << 14

// Study is what a run has shown. It has only whole shoes, since late rounds matter most.
type Study struct {
	odds.Subject

	// Played is below the run's rounds if it was interrupted.
	Played int64

	run   odds.Run
	table *common.Model
	sums  sums
}

// sums is the counter's gains over some shoes.
type sums struct {
	shoes, rounds int64
	// longest is the most rounds that a shoe has had.
	longest int
	// until has, for each bet on offer and each round, what a shoe has brought by the end of that round.
	until [][]soFar
}

type soFar struct {
	bets int64
	// gain is the sum of the edges that were bet on, which is the expected gain without the luck of those rounds.
	gain odds.Sample
}

// Run plays a run, or as much of it as fits before ctx ends.
func Run(ctx context.Context, subject odds.Subject, table *common.Model, run odds.Run) (Study, error) {
	s := Study{Subject: subject, run: run, table: table, sums: newSums(table)}
	play := func(seed odds.Seed, rounds int) sums {
		block, dealer := newSums(table), table.Dealer(seed)
		for rounds > 0 {
			edges, isWhole := countShoe(table, dealer.Next(), rounds)
			if rounds -= len(edges); isWhole {
				block.addShoe(edges)
			}
		}
		return block
	}
	if s.Played = odds.InBlocks(ctx, run, blockSize, play, s.sums.add); s.sums.shoes == 0 {
		return s, errors.New("not one shoe was dealt to its end: give more --rounds")
	}
	return s, nil
}

func newSums(table *common.Model) (s sums) {
	const shortestCoup = 4
	for range table.Offer.Bets {
		s.until = append(s.until, make([]soFar, table.Plan.Decks*card.PerDeck/shortestCoup))
	}
	return s
}

// countShoe deals up to limit rounds, and returns the player's edge before each, on each bet on offer.
func countShoe(table *common.Model, cards []card.Card, limit int) (edges [][]float64, isWhole bool) {
	// None of these can fail: the cards are the shoe's own, and a whole coup lies behind the cut card.
	unseen, _ := baccarat.NewShoe(table.Plan.Decks)
	if table.Plan.Burn {
		unseen, _ = unseen.Without(cards[0])
	}
	pays, bets := table.Offer.PayTable(), table.Bets()
	var returns []float64
	for rest := cards[table.Plan.Burnt(cards[0]):]; len(rest) >= table.Plan.Cut; {
		if len(edges) == limit {
			return edges, false
		}
		analysis, _ := baccarat.Analyse(unseen)
		returns = analysis.AppendReturns(returns[:0], pays)
		edge := make([]float64, len(bets))
		for i, bet := range bets {
			edge[i] = returns[bet] - 1
		}
		var coup baccarat.Coup
		coup, rest, _ = baccarat.Play(rest)
		unseen, _ = unseen.Without(slices.Concat(coup.Player, coup.Banker)...)
		edges = append(edges, edge)
	}
	return edges, true
}

func (s *sums) addShoe(edges [][]float64) {
	s.shoes, s.rounds, s.longest = s.shoes+1, s.rounds+int64(len(edges)), max(s.longest, len(edges))
	for bet, until := range s.until {
		var bets int64
		var gain float64
		for round := range until {
			if round < len(edges) && edges[round][bet] > 0 {
				bets, gain = bets+1, gain+edges[round][bet]
			}
			until[round].bets += bets
			until[round].gain.Add(gain, 1)
		}
	}
}

func (s *sums) add(other sums) {
	s.shoes, s.rounds, s.longest = s.shoes+other.shoes, s.rounds+other.rounds, max(s.longest, other.longest)
	for bet, until := range other.until {
		for round, more := range until {
			s.until[bet][round].bets += more.bets
			s.until[bet][round].gain.Join(more.gain)
		}
	}
}
