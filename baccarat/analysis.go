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
	// wins has the sequences in which each bet wins.
	wins [betCount]int64
}

// Analyse counts every order in which the next six cards can leave the shoe, for all twenty bets.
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

func (a *Analysis) setTotals(counts [countKinds]int64) {
	for total, ties := range counts[:values] {
		a.wins[Egalite(total)] = ties
		a.wins[BetTie] += ties
	}
	decided := a.sequences - a.wins[BetTie]
	a.wins[BetPlayer], a.wins[BetBanker] = (decided+counts[playersLead])/2, (decided-counts[playersLead])/2
	a.wins[BetSmall], a.wins[BetBig] = counts[fourCardCoups], a.sequences-counts[fourCardCoups]
	a.wins[BetSuper6] = counts[bankerSixes]
}

// countPairs takes the number of cards of each kind, where two of one kind make a pair. It returns the sequences in
// which one given hand starts with a pair, and those in which either does.
func countPairs(kinds []int64, cards int64) (one, either int64) {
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

// Return returns what a unit staked on bet brings back on average, stake included and before rounding to the cent.
func (a Analysis) Return(t PayTable, bet Bet) *big.Rat { return a.moment(t, bet, 1) }

// Variance returns the variance of what a unit staked on bet brings back.
func (a Analysis) Variance(t PayTable, bet Bet) *big.Rat {
	mean, square := a.moment(t, bet, 1), a.moment(t, bet, 2)
	return square.Sub(square, mean.Mul(mean, mean))
}

// AppendReturns appends the [Analysis.Return] of each of [Bets], in floating point. It is for loops over many shoes.
func (a Analysis) AppendReturns(returns []float64, t PayTable) []float64 {
	for bet := range Bet(betCount) {
		inFull, halved, stakeBack := a.payouts(&t, bet)
		winnings := (float64(inFull) + float64(halved)/2) * t.odds[bet].Float()
		returns = append(returns, (float64(inFull+halved+stakeBack)+float64(winnings))/float64(max(a.sequences, 1)))
	}
	return returns
}

// payouts returns the sequences in which a bet is paid in full, is paid half, and only goes back.
func (a *Analysis) payouts(t *PayTable, bet Bet) (inFull, halved, stakeBack int64) {
	if t.paysHalf(bet, facts{banker: 6}) {
		halved = a.wins[BetSuper6]
	}
	if bet.goesBack(facts{}) {
		stakeBack = a.wins[BetTie]
	}
	return a.wins[bet] - halved, halved, stakeBack
}

// moment returns the mean of a power of what a unit brings back.
func (a Analysis) moment(t PayTable, bet Bet, power int) *big.Rat {
	inFull, halved, stakeBack := a.payouts(&t, bet)
	mean := new(big.Rat)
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

func (a Analysis) share(sequences int64) *big.Rat { return big.NewRat(sequences, max(a.sequences, 1)) }
