package simulator

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// Outcome packs everything about a round that a bet can depend on:
//
//	bits 0-3    Banker's total
//	bits 4-7    Player's total
//	bit  8      Player has a pair
//	bit  9      Banker has a pair
//	bit  10     at least one hand has a perfect pair
//	bits 11-12  the number of third cards: 0, 1 or 2
type Outcome uint16

const (
	playerShift = 4

	playerPair  = 1 << 8
	bankerPair  = 1 << 9
	perfectPair = 1 << 10
	thirdCard   = 1 << 11
	outcomes    = 1 << 13 // the number of values that an Outcome can have
)

// cards returns how many cards the round took.
func (o Outcome) cards() uint { return 4 + uint(o/thirdCard) }

// Coup returns a stand-in for the rounds with this outcome: every bet pays the same on it as on them.
// Its hands are made up, and need not follow the drawing rules.
func (o Outcome) Coup() baccarat.Coup {
	player := int(o >> playerShift & rankBits)
	banker := int(o & rankBits)
	return baccarat.Coup{
		Player: handOf(player, o&playerPair != 0, o&perfectPair != 0, o.cards() > 4),
		Banker: handOf(banker, o&bankerPair != 0, o&perfectPair != 0, o.cards() > 4),
	}
}

// handOf makes up a hand with the given total, pair and number of cards.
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
