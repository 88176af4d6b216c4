package simulator

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// Outcome is all that a bet can depend on: from the lowest bit, Banker's total, Player's, the pairs, and the third cards.
type Outcome uint16

const (
	playerShift = 4

	playerPair  = 1 << 8
	bankerPair  = 1 << 9
	perfectPair = 1 << 10
	thirdCard   = 1 << 11
	outcomes    = 1 << 13
)

func (o Outcome) cards() uint { return 4 + uint(o/thirdCard) }

// Coup returns hands that every bet is paid on as on the rounds with this outcome. They may not follow the drawing rules.
func (o Outcome) Coup() baccarat.Coup {
	player, banker := int(o>>playerShift&rankBits), int(o&rankBits)
	return baccarat.Coup{
		Player: handOf(player, o&playerPair != 0, o&perfectPair != 0, o.cards() > 4),
		Banker: handOf(banker, o&bankerPair != 0, o&perfectPair != 0, o.cards() > 4),
	}
}

func handOf(total int, pair, perfect, third bool) baccarat.Hand {
	worth := func(value int, suit card.Suit) card.Card { return card.New(card.Rank((value+9)%10+1), suit) }
	hand := baccarat.Hand{worth(total, card.Clubs), card.New(card.King, card.Clubs)}
	switch {
	case pair && perfect:
		hand = baccarat.Hand{worth(total/2, card.Clubs), worth(total/2, card.Clubs)}
	case pair:
		hand = baccarat.Hand{worth(total/2, card.Clubs), worth(total/2, card.Spades)}
	}
	if third {
		hand = append(hand, worth(total-hand.Total(), card.Hearts))
	}
	return hand
}
