package baccarat

import (
	"fmt"
	"math/big"

	"github.com/sabot-games/sabot/card"
)

// longestCoup is the number of cards over whose orders everything is counted, so that all counts share one denominator.
const longestCoup = 6

// Analysis is the exact count of how the next coup from a shoe can fall. Make one with [Analyse].
type Analysis struct {
	sequences int64
	// byTotals counts by Player's total, Banker's total, and whether a third card was drawn (1) or not (0).
	byTotals     [10][10][2]int64
	pairs        pairCount
	perfectPairs pairCount
}

// pairCount has the sequences in which one given hand starts with a pair, and those in which both do.
type pairCount struct{ one, both int64 }

// Analyse counts every order in which the next six cards can leave the shoe.
func Analyse(shoe Shoe) (Analysis, error) {
	cards := int64(shoe.Len())
	if cards < longestCoup {
		return Analysis{}, fmt.Errorf("a coup can take %d cards, and the shoe has %d", longestCoup, cards)
	}
	var values [10]int64
	var ranks [card.King + 1]int64
	var faces [card.PerDeck + 1]int64
	for c := card.Card(1); c.Valid(); c++ {
		faces[c] = int64(shoe.copies[c])
		values[Value(c)] += faces[c]
		ranks[c.Rank()] += faces[c]
	}
	a := Analysis{
		sequences:    cards * (cards - 1) * (cards - 2) * (cards - 3) * (cards - 4) * (cards - 5),
		pairs:        countPairs(ranks[:], cards),
		perfectPairs: countPairs(faces[:], cards),
	}
	(&totalsCounter{left: values, cards: cards, ways: &a.byTotals}).deal(0, 0, 0, 1)
	return a, nil
}

// Chance returns the probability that bet wins.
func (a Analysis) Chance(bet Bet) *big.Rat { return a.share(bet, bet.wins) }

// Return returns what a unit staked on bet brings back on average, stake included and before rounding to the cent.
func (a Analysis) Return(t PayTable, bet Bet) *big.Rat {
	wins := a.Chance(bet)
	halved := a.share(bet, func(f facts) bool { return t.paysHalf(bet, f) })
	paidInFull := new(big.Rat).Sub(wins, halved.Mul(halved, big.NewRat(1, 2)))
	winnings := paidInFull.Mul(paidInFull, t.Odds(bet).Rat())
	stakeBack := wins.Add(wins, a.share(bet, bet.goesBack))
	return stakeBack.Add(stakeBack, winnings)
}

// share returns the part of all sequences for which holds is true. Only the facts that bet depends on are filled in.
func (a Analysis) share(bet Bet, holds func(facts) bool) *big.Rat {
	var sum int64
	add := func(f facts, ways int64) {
		if holds(f) {
			sum += ways
		}
	}
	switch bet {
	case BetPlayerPair, BetBankerPair, BetEitherPair:
		add(facts{playerPair: true}, a.pairs.one-a.pairs.both)
		add(facts{bankerPair: true}, a.pairs.one-a.pairs.both)
		add(facts{playerPair: true, bankerPair: true}, a.pairs.both)
	case BetPerfectPair:
		add(facts{perfectPair: true}, 2*a.perfectPairs.one-a.perfectPairs.both)
	default:
		for player := range 10 {
			for banker := range 10 {
				add(facts{player: player, banker: banker}, a.byTotals[player][banker][0])
				add(facts{player: player, banker: banker, thirdCard: true}, a.byTotals[player][banker][1])
			}
		}
	}
	return big.NewRat(sum, max(a.sequences, 1))
}

// countPairs takes the number of cards of each kind, where two of one kind make a pair.
func countPairs(kinds []int64, cards int64) pairCount {
	var first, both int64
	for _, n := range kinds {
		first += n * (n - 1)
	}
	for _, n := range kinds {
		second := first - n*(n-1) + (n-2)*(n-3)
		both += n * (n - 1) * second
	}
	lastTwo := (cards - 4) * (cards - 5)
	return pairCount{one: first * (cards - 2) * (cards - 3) * lastTwo, both: both * lastTwo}
}

// totalsCounter walks through every coup by card value.
type totalsCounter struct {
	left  [10]int64
	cards int64
	ways  *[10][10][2]int64
}

// deal gives out the first four cards.
func (c *totalsCounter) deal(dealt, player, banker int, ways int64) {
	if dealt == 4 {
		c.draw(player, banker, ways)
		return
	}
	for value, copies := range c.left {
		if copies == 0 {
			continue
		}
		c.left[value]--
		if dealt%2 == 0 {
			c.deal(dealt+1, (player+value)%10, banker, ways*copies)
		} else {
			c.deal(dealt+1, player, (banker+value)%10, ways*copies)
		}
		c.left[value]++
	}
}

// draw plays out the third cards. A card that the coup does not need can be any of those left.
func (c *totalsCounter) draw(player, banker int, ways int64) {
	anyFifth, anySixth := c.cards-4, c.cards-5
	if isNatural(player) || isNatural(banker) || !drawsAlone(player) && !drawsAlone(banker) {
		c.ways[player][banker][0] += ways * anyFifth * anySixth
		return
	}
	for fifth, copies := range c.left {
		switch {
		case !drawsAlone(player):
			c.ways[player][(banker+fifth)%10][1] += ways * copies * anySixth
		case !bankerDraws(banker, fifth):
			c.ways[(player+fifth)%10][banker][1] += ways * copies * anySixth
		default:
			c.left[fifth]--
			for sixth, sixths := range c.left {
				c.ways[(player+fifth)%10][(banker+sixth)%10][1] += ways * copies * sixths
			}
			c.left[fifth]++
		}
	}
}
