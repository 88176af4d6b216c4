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
	// These six tables are for the vector code, which can look up 16-byte tables in one instruction.
	// value maps a rank to its points. bit maps Banker's two-card total t to 1<<t, or to 0 for a natural.
	value, bit [16]uint8
	// oneIfNoRank has a 1 at index 0. It finds the faces whose ranks do not differ.
	oneIfNoRank [16]uint8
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
	r := &rules{oneIfNoRank: [16]uint8{1}}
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
		ending := coup.Ending()
		ending.PlayerPair, ending.BankerPair, ending.PairsMatch = baccarat.NoPair, baccarat.NoPair, false
		r.ending[player][banker][fifth][sixth] = OutcomeOf(ending)
	}
}

// judge returns the outcome of the round that starts at a position of one shoe. It has no branches: the cards are random, so
// the processor would often mispredict them.
func (r *rules) judge(shoes *[room][abreast]face, shoe, place uint) Outcome {
	cards := (*[6][abreast]face)(shoes[place:])
	faceAt := func(i int) face { return cards[i][shoe%abreast] }
	rank := func(i int) face { return faceAt(i) & rankBits }
	playerDiffers, bankerDiffers := faceAt(0)^faceAt(2), faceAt(1)^faceAt(3)
	anyDiffer := playerDiffers | bankerDiffers | (faceAt(0) ^ faceAt(1))
	return r.ending[r.total[rank(0)][rank(2)]][r.total[rank(1)][rank(3)]][r.value[rank(4)]][r.value[rank(5)]] +
		playerPair*pairOf(playerDiffers) + bankerPair*pairOf(bankerDiffers) + pairsMatch*oneIf(anyDiffer&rankBits == 0)
}

// pairOf returns the [baccarat.Pair] of two cards, from the bits in which their faces differ.
func pairOf(differs face) Outcome { return oneIf(differs&rankBits == 0) + oneIf(differs == 0) }
