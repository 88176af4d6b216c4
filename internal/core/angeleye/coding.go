package angeleye

import (
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/shoereader"
)

const (
	// withheld stands in place of a card whose face the shoe does not tell yet.
	withheld = 0x80
	// shownCard is the place of a new shoe's first card. Burnt cards have other places, which no signal is made of.
	shownCard  = 0xC0
	firstBurnt = 0xD0
)

// places has the byte of each place, in the order of the deal.
var places = []byte{0x81, 0x91, 0x82, 0x92, 0x83, 0x93}

// suits has the suits by their numbers in the protocol, less one.
var suits = []card.Suit{card.Diamonds, card.Clubs, card.Spades, card.Hearts}

var winners = map[byte]string{1: "player", 2: "tie", 4: "banker", 7: shoereader.Forced}

var errorNames = map[byte]string{
	1: "not-read", 2: "overdraw", 3: "button", 4: "pushed-back", 5: "pushed-back", 6: "wrong-deck", 7: "too-slow",
}

// placeOf returns a place from 1 to 6, or 0 for a byte that is no place in a hand.
func placeOf(b byte) int { return slices.Index(places, b) + 1 }

// cardOf returns no card for a face that is withheld, or that does not exist.
func cardOf(b byte) card.Card {
	suit, rank := int(b>>4&7), card.Rank(b&0x0F)
	if suit < 1 || suit > len(suits) || rank < card.Ace || rank > card.King {
		return 0
	}
	return card.New(rank, suits[suit-1])
}

func cardByte(c card.Card) byte {
	if c == 0 {
		return withheld
	}
	return payloadBit | byte(slices.Index(suits, c.Suit())+1)<<4 | byte(c.Rank())
}

// verdictOf counts a winner that does not exist as a forced end, so that it never agrees with the cards.
func verdictOf(b byte) shoereader.Verdict {
	winner, exists := winners[b>>4&7]
	if !exists {
		winner = shoereader.Forced
	}
	return shoereader.Verdict{Winner: winner, PlayerPair: b&1 != 0, BankerPair: b&2 != 0}
}

func verdictByte(verdict shoereader.Verdict) byte {
	b := byte(payloadBit)
	for number, winner := range winners {
		if winner == verdict.Winner {
			b |= number << 4
		}
	}
	if verdict.PlayerPair {
		b |= 1
	}
	if verdict.BankerPair {
		b |= 2
	}
	return b
}
