package quickshoe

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

// rules is the drawing rules as tables that a vector can look up. A set of Banker's totals has a bit for each of 0 to 7.
type rules struct {
	// value is by rank, and bit by Banker's total.
	value, bit [16]uint8
	// playerDraws and bankerDrawsAlone are by Player's total, and bankerDrawsAfter by the value of Player's third card.
	playerDraws, bankerDrawsAlone, bankerDrawsAfter [16]uint8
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
	return r
})

// judgeShoePortably fills in the outcomes of the rounds that are dealt from one place on.
func judgeShoePortably(r *rules, shoe *[room]face, outcomes *[room]Outcome, start, lastStart uint) {
	for place := start; place <= lastStart; place += outcomes[place].cards() {
		outcomes[place] = r.judge((*[6]face)(shoe[place:]))
	}
}

// judge plays one round without a branch, since no processor can guess the cards.
func (r *rules) judge(cards *[6]face) Outcome {
	value := func(i int) uint8 { return r.value[cards[i]&rankBits] }
	lastDigit := func(sum uint8) uint8 { return min(sum, sum-10) }
	player, banker := lastDigit(value(0)+value(2))&rankBits, lastDigit(value(1)+value(3))&rankBits
	playerDraws := oneIf(r.playerDraws[player]&r.bit[banker] != 0)
	drawsOn := r.bankerDrawsAlone[player] | r.bankerDrawsAfter[value(4)&rankBits]*playerDraws
	bankerDraws := oneIf(drawsOn&r.bit[banker] != 0)
	player = lastDigit(player + value(4)*playerDraws)
	banker = lastDigit(banker + value(4+int(playerDraws&1))*bankerDraws)

	playerDiffers, bankerDiffers := cards[0]^cards[2], cards[1]^cards[3]
	return Outcome(player)<<playerShift | Outcome(banker) | thirdCard*Outcome(playerDraws+bankerDraws) |
		playerPair*Outcome(oneIf(playerDiffers&rankBits == 0)) | bankerPair*Outcome(oneIf(bankerDiffers&rankBits == 0)) |
		perfectPair*Outcome(oneIf(min(playerDiffers, bankerDiffers) == 0))
}

func oneIf(holds bool) uint8 {
	if holds {
		return 1
	}
	return 0
}
