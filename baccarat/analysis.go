package baccarat

import (
	"fmt"
	"math/big"

	"github.com/sabot-games/sabot/card"
)

// longestCoup is the most cards that a coup can take. All counting is in ordered sequences of this many cards, even for
// shorter coups, so that all counts share one denominator.
const longestCoup = 6

// Analysis holds the exact odds of every way in which the next coup from a shoe can end. Make one with [Analyse].
// Its methods give the odds of the twenty bets, and a [Formula] gives those of any other.
type Analysis struct {
	// sequences is the number of ways to draw six cards from the shoe, in order.
	sequences int64
	// counts divides those sequences up twice: once by totals and draws, and once more by pairs.
	counts [cells]int64
}

// cell is an index into an analysis's counts.
type cell uint16

const (
	// values is the number of values that a card or a total can have.
	values = 10

	firstPairsCell = 4 * values * values
	cells          = firstPairsCell + 3*3*2
)

func totalsCell(playerDrew, bankerDrew bool, player, banker int) cell {
	draws := 2*oneIf(playerDrew) + oneIf(bankerDrew)
	return cell((draws*values+banker)*values + player)
}

func pairsCell(player, banker Pair, match bool) cell {
	return cell(firstPairsCell + (3*int(player)+int(banker))*2 + oneIf(match))
}

func (c cell) isAboutPairs() bool { return c >= firstPairsCell }

func (a *Analysis) sum(of []cell) (sequences int64) {
	for ; len(of) >= 4; of = of[4:] {
		sequences += a.counts[of[0]] + a.counts[of[1]] + a.counts[of[2]] + a.counts[of[3]]
	}
	for _, c := range of {
		sequences += a.counts[c]
	}
	return sequences
}

// Analyse counts how many orders of the shoe's next six cards lead to each pair of totals and draws, and to each kind of pairs.
// It fails if the shoe has fewer than six cards. It takes microseconds, so a shoe can be analysed after every coup.
func Analyse(shoe Shoe) (a Analysis, _ error) {
	var byValue [values]int64
	var cards int64
	for rank := card.Ace; rank <= card.King; rank++ {
		ofRank := shoe.ofRank(rank)
		copies := ofRank[0] + ofRank[1] + ofRank[2] + ofRank[3]
		byValue[min(rank, card.Ten)%values] += copies
		cards += copies
	}
	if cards < longestCoup {
		return a, fmt.Errorf("a coup can take %d cards, and the shoe has %d", longestCoup, cards)
	}
	a.sequences = cards * (cards - 1) * (cards - 2) * (cards - 3) * (cards - 4) * (cards - 5)
	a.countTotals(&byValue, cards)
	a.countPairs(&shoe, cards)
	return a, nil
}

// Chance returns the probability that bet wins. For Banker, that includes the wins that [PushOnThreeCard7] does not pay.
func (a Analysis) Chance(bet Bet) *big.Rat { return evenMoney()[0][bet].formula.Chance(&a) }

// Return returns the bet's return to player (RTP): the average payout for a stake of 1, including the stake.
// For example, 0.9894 means a house edge of 1.06%. It ignores the rounding of payouts to the cent.
func (a Analysis) Return(t PayTable, bet Bet) *big.Rat { return t.formula(bet).Return(&a) }

// Variance returns the variance of the payout for a stake of 1 on bet.
func (a Analysis) Variance(t PayTable, bet Bet) *big.Rat { return t.formula(bet).Variance(&a) }

// AppendReturns appends the [Analysis.Return] of every bet to returns, in the order of [Bets], and returns the extended
// slice. It works in floating point and does not allocate if the slice has room, which suits loops over many shoes.
func (a Analysis) AppendReturns(returns []float64, t PayTable) []float64 {
	bets := &evenMoney()[t.rule]
	for bet := range bets {
		returns = append(returns, bets[bet].formula.scaledReturn(&a, t.odds[bet].Float()))
	}
	return returns
}

func (t *PayTable) formula(bet Bet) (f Formula) {
	for _, even := range evenMoney()[t.rule][bet].formula.terms {
		f.terms = append(f.terms, term{t.scaled(bet, even.prize), even.cells})
	}
	return f
}
