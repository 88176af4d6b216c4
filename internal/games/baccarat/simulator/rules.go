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

// rules is the drawing rules as tables. The first are for vectors, and a set of Banker's totals has a bit for each of 0 to 7.
type rules struct {
	// value is by rank, and bit by Banker's total.
	value, bit [16]uint8
	// playerDraws and bankerDrawsAlone are by Player's total, and bankerDrawsAfter by the value of Player's third card.
	playerDraws, bankerDrawsAlone, bankerDrawsAfter [16]uint8

	// total is that of two cards, by their ranks. ending is by both such totals and the values of the next two cards.
	total  [16][16]uint8
	ending [10][10][10][10]Outcome
}

// theRules fills the tables by asking the coup that the tables deal.
var theRules = sync.OnceValue(func() *rules {
	r := &rules{}
	var worth [10]card.Card
	for _, c := range card.Decks(1) {
		r.value[c.Rank()], worth[baccarat.Value(c)] = uint8(baccarat.Value(c)), c
	}
	for banker := range 8 {
		r.bit[banker] = 1 << banker
		note := func(set *uint8, side baccarat.Side, player ...card.Card) {
			if next, _ := (baccarat.Coup{Player: player, Banker: baccarat.Hand{worth[banker], worth[0]}}).Next(); next == side {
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
	for n := range 10_000 {
		player, banker, fifth, sixth := n/1000, n/100%10, n/10%10, n%10
		coup, _, _ := baccarat.Play([]card.Card{worth[player], worth[banker], worth[0], worth[0], worth[fifth], worth[sixth]})
		thirds := len(coup.Player) + len(coup.Banker) - 4
		r.ending[player][banker][fifth][sixth] = Outcome(coup.Player.Total()<<playerShift | coup.Banker.Total() | thirds*thirdCard)
	}
}

// judgeShoePortably fills in the outcomes of the rounds that are dealt from one place on.
func judgeShoePortably(r *rules, shoe *[room]face, outcomes *[room]Outcome, start, lastStart uint) {
	for place := start; place <= lastStart; {
		outcome := r.judge((*[6]face)(shoe[place:]))
		outcomes[place], place = outcome, place+outcome.cards()
	}
}

// judge plays one round without a branch, since no processor can guess the cards.
func (r *rules) judge(cards *[6]face) Outcome {
	rank := func(i int) face { return cards[i] & rankBits }
	playerDiffers, bankerDiffers := cards[0]^cards[2], cards[1]^cards[3]
	return r.ending[r.total[rank(0)][rank(2)]][r.total[rank(1)][rank(3)]][r.value[rank(4)]][r.value[rank(5)]] |
		playerPair*oneIf(playerDiffers&rankBits == 0) | bankerPair*oneIf(bankerDiffers&rankBits == 0) |
		perfectPair*(oneIf(playerDiffers == 0)|oneIf(bankerDiffers == 0))
}

func oneIf(holds bool) Outcome {
	if holds {
		return 1
	}
	return 0
}
