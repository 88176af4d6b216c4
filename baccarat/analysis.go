package baccarat

import (
	"fmt"
	"math/big"

	"github.com/sabot-games/sabot/card"
)

// longestCoup is the most cards that a coup can take. All counting is in ordered sequences of this many cards, even for
// shorter coups, so that all counts share one denominator.
const longestCoup = 6

// Analysis holds the exact odds of every bet on the next coup from a shoe. Make one with [Analyse].
type Analysis struct {
	// sequences is the number of ways to draw six cards from the shoe, in order.
	sequences int64
	// wins is the number of those sequences in which each bet wins.
	wins [betCount]int64
}

// Analyse counts, for each of the twenty bets, how many orders of the shoe's next six cards make it win.
// It fails if the shoe has fewer than six cards.
//
// The first call builds lookup tables. Later calls take microseconds, so a shoe can be analysed after every coup.
func Analyse(shoe Shoe) (Analysis, error) {
	var byValue [values]int64
	var byRank [card.King + 1]int64
	var byCard [card.PerDeck + 1]int64
	var cards int64
	for c := card.Card(1); c.Valid(); c++ {
		byCard[c] = int64(shoe.copies[c])
		byValue[Value(c)] += byCard[c]
		byRank[c.Rank()] += byCard[c]
		cards += byCard[c]
	}
	if cards < longestCoup {
		return Analysis{}, fmt.Errorf("a coup can take %d cards, and the shoe has %d", longestCoup, cards)
	}
	a := Analysis{sequences: cards * (cards - 1) * (cards - 2) * (cards - 3) * (cards - 4) * (cards - 5)}
	a.setTotals(theFormula().count(&byValue, cards))
	a.wins[BetPlayerPair], a.wins[BetEitherPair] = countPairs(byRank[:], cards)
	a.wins[BetBankerPair] = a.wins[BetPlayerPair]
	_, a.wins[BetPerfectPair] = countPairs(byCard[:], cards)
	return a, nil
}

// setTotals fills in the wins of every bet that is not about pairs, from the counts that [formula.count] returns.
func (a *Analysis) setTotals(counts [countKinds]int64) {
	for total, ties := range counts[:values] {
		a.wins[Egalite(total)] = ties
		a.wins[BetTie] += ties
	}
	decided := a.sequences - a.wins[BetTie]
	a.wins[BetPlayer] = (decided + counts[playersLead]) / 2
	a.wins[BetBanker] = (decided - counts[playersLead]) / 2
	a.wins[BetSmall] = counts[fourCardCoups]
	a.wins[BetBig] = a.sequences - counts[fourCardCoups]
	a.wins[BetSuper6] = counts[bankerSixes]
}

// countPairs returns the number of six-card sequences in which one given hand starts with a pair, and the number in which
// at least one hand does. kinds holds the number of cards of each kind, where two cards of a kind make a pair: a kind is
// a rank for the ordinary pair bets, and a rank and suit for Perfect Pair.
func countPairs(kinds []int64, cards int64) (one, either int64) {
	// first counts the ways to draw a pair with two cards, and both the ways to draw two pairs with four.
	var first, both int64
	for _, n := range kinds {
		first += n * (n - 1)
	}
	for _, n := range kinds {
		second := first - n*(n-1) + (n-2)*(n-3)
		both += n * (n - 1) * second
	}
	lastTwo := (cards - 4) * (cards - 5)
	one = first * (cards - 2) * (cards - 3) * lastTwo
	return one, 2*one - both*lastTwo
}

// Chance returns the probability that bet wins.
func (a Analysis) Chance(bet Bet) *big.Rat { return a.share(a.wins[bet]) }

// Return returns the bet's return to player (RTP): the average payout for a stake of 1, including the stake.
// For example, 0.9894 means a house edge of 1.06%. It ignores the rounding of payouts to the cent.
func (a Analysis) Return(t PayTable, bet Bet) *big.Rat { return a.moment(t, bet, 1) }

// Variance returns the variance of the payout for a stake of 1 on bet.
func (a Analysis) Variance(t PayTable, bet Bet) *big.Rat {
	mean := a.moment(t, bet, 1)
	square := a.moment(t, bet, 2)
	return square.Sub(square, mean.Mul(mean, mean))
}

// AppendReturns appends the [Analysis.Return] of every bet to returns, in the order of [Bets], and returns the extended
// slice. It works in floating point and does not allocate if the slice has room, which suits loops over many shoes.
func (a Analysis) AppendReturns(returns []float64, t PayTable) []float64 {
	for bet := range Bet(betCount) {
		inFull, halved, stakeBack := a.payouts(&t, bet)
		winnings := (float64(inFull) + float64(halved)/2) * t.odds[bet].Float()
		// The conversion of winnings stops the compiler from fusing a multiply and an add, which rounds differently on some processors.
		returns = append(returns, (float64(inFull+halved+stakeBack)+float64(winnings))/float64(max(a.sequences, 1)))
	}
	return returns
}

// payouts returns the number of sequences in which a bet wins at its full odds, wins at half its odds, and is a push.
func (a *Analysis) payouts(t *PayTable, bet Bet) (inFull, halved, stakeBack int64) {
	bankerWinsWithSix := facts{banker: 6}
	if t.paysHalf(bet, bankerWinsWithSix) {
		halved = a.wins[BetSuper6]
	}
	tie := facts{}
	if bet.isPush(tie) {
		stakeBack = a.wins[BetTie]
	}
	return a.wins[bet] - halved, halved, stakeBack
}

// moment returns the mean of the payout raised to a power, for a stake of 1.
func (a Analysis) moment(t PayTable, bet Bet, power int) *big.Rat {
	inFull, halved, stakeBack := a.payouts(&t, bet)
	mean := new(big.Rat)
	// The index is how many halves of its odds the bet wins: 0 for a push, and 2 for a full win.
	for halves, sequences := range []int64{stakeBack, halved, inFull} {
		returned := new(big.Rat).Mul(t.odds[bet].Rat(), big.NewRat(int64(halves), 2))
		returned.Add(returned, big.NewRat(1, 1))
		part := a.share(sequences)
		for range power {
			part.Mul(part, returned)
		}
		mean.Add(mean, part)
	}
	return mean
}

// share returns a number of sequences as a fraction of all sequences.
func (a Analysis) share(sequences int64) *big.Rat { return big.NewRat(sequences, max(a.sequences, 1)) }
