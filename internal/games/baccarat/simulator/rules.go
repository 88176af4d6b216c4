package simulator

import (
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// face is a card with its rank in the low four bits, and its suit above them.
type face uint8

const rankBits = 0x0f

func faceOf(c card.Card) face  { return face(c.Suit())<<4 | face(c.Rank()) }
func (f face) card() card.Card { return card.New(card.Rank(f&rankBits), card.Suit(f>>4)) }

// rules holds the drawing rules as lookup tables.
type rules struct {
	// These five tables are for the vector code, which can look up 16-byte tables in one instruction.
	// value maps a rank to its points. bit maps Banker's two-card total t to 1<<t, or to 0 for a natural.
	value, bit [16]uint8
	// Each entry here is the set of Banker's totals, as such bits, at which a third card is drawn. playerDraws and
	// bankerDrawsAlone (Player did not draw) are indexed by Player's total. bankerDrawsAfter is indexed by the value of
	// Player's third card.
	playerDraws, bankerDrawsAlone, bankerDrawsAfter [16]uint8

	// These two are for the portable code. total maps two ranks to their total. ending maps Player's and Banker's two-card
	// totals, and the values of the fifth and sixth cards, to the outcome without its pair bits.
	total  [16][16]uint8
	ending [10][10][10][10]Outcome
}

// theRules fills the lookup tables from [baccarat.Coup], which real tables deal with, so the drawing rules exist only once.
var theRules = sync.OnceValue(func() *rules {
	r := &rules{}
	var worth [10]card.Card // one card of each value
	for _, c := range card.Decks(1) {
		r.value[c.Rank()] = uint8(baccarat.Value(c))
		worth[baccarat.Value(c)] = c
	}
	for banker := range 8 {
		r.bit[banker] = 1 << banker
		// note adds this Banker's total to a set if side gets the next card, when Player holds the given cards.
		note := func(set *uint8, side baccarat.Side, player ...card.Card) {
			coup := baccarat.Coup{Player: player, Banker: baccarat.Hand{worth[banker], worth[0]}}
			if next, _ := coup.Next(); next == side {
				*set |= r.bit[banker]
			}
		}
		for value, c := range worth {
			note(&r.playerDraws[value], baccarat.Player, c, worth[0])
			note(&r.bankerDrawsAlone[value], baccarat.Banker, c, worth[0])
			note(&r.bankerDrawsAfter[value], baccarat.Banker, worth[0], worth[0], c)
		}
	}
	r.fillEndings(worth)
	return r
})

func (r *rules) fillEndings(worth [10]card.Card) {
	for _, first := range card.Decks(1) {
		for _, second := range card.Decks(1) {
			r.total[first.Rank()][second.Rank()] = uint8(baccarat.Hand{first, second}.Total())
		}
	}
	// The four digits of n run through every combination of the table's four indexes.
	for n := range 10_000 {
		player, banker, fifth, sixth := n/1000, n/100%10, n/10%10, n%10
		coup, _, _ := baccarat.Play([]card.Card{worth[player], worth[banker], worth[0], worth[0], worth[fifth], worth[sixth]})
		thirds := len(coup.Player) + len(coup.Banker) - 4
		r.ending[player][banker][fifth][sixth] = Outcome(coup.Player.Total()<<playerShift | coup.Banker.Total() | thirds*thirdCard)
	}
}

// judgeShoePortably deals from the position start to the cut card, and stores each round's outcome at the position of
// its first card.
func judgeShoePortably(r *rules, shoe *[room]face, outcomes *[room]Outcome, start, lastStart uint) {
	for place := start; place <= lastStart; {
		outcome := r.judge((*[6]face)(shoe[place:]))
		outcomes[place], place = outcome, place+outcome.cards()
	}
}

// judge returns the outcome of the round that starts with cards. It has no branches: the cards are random, so the
// processor would often mispredict them.
func (r *rules) judge(cards *[6]face) Outcome {
	rank := func(i int) face { return cards[i] & rankBits }
	playerDiffers, bankerDiffers := cards[0]^cards[2], cards[1]^cards[3]
	return r.ending[r.total[rank(0)][rank(2)]][r.total[rank(1)][rank(3)]][r.value[rank(4)]][r.value[rank(5)]] |
		playerPair*oneIf(playerDiffers&rankBits == 0) | bankerPair*oneIf(bankerDiffers&rankBits == 0) |
		perfectPair*(oneIf(playerDiffers == 0)|oneIf(bankerDiffers == 0))
}

// oneIf converts a bool to 1 or 0. The compiler does this without a branch.
func oneIf(holds bool) Outcome {
	if holds {
		return 1
	}
	return 0
}
