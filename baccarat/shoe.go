package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/card"
)

// MaxDecks is the size of the largest shoe.
const MaxDecks = 8

// Shoe is the cards that have not been dealt yet. It knows how many of each card are left, but not their order.
// The zero value is an empty shoe.
type Shoe struct {
	copies [card.PerDeck + 1]uint8 // indexed by card; index 0 is not a card, and stays 0
}

// NewShoe returns a full shoe. It fails unless decks is between 1 and [MaxDecks].
func NewShoe(decks int) (Shoe, error) {
	var s Shoe
	if decks < 1 || decks > MaxDecks {
		return s, fmt.Errorf("a shoe has 1 to %d decks, not %d", MaxDecks, decks)
	}
	for _, c := range card.Decks(decks) {
		s.copies[c]++
	}
	return s, nil
}

// Without returns a copy of the shoe with cards removed. It fails if the shoe does not hold them all.
func (s Shoe) Without(cards ...card.Card) (Shoe, error) {
	for _, c := range cards {
		if !c.Valid() || s.copies[c] == 0 {
			return Shoe{}, fmt.Errorf("the shoe has no %s left", c)
		}
		s.copies[c]--
	}
	return s, nil
}

// Len returns the number of cards in the shoe.
func (s Shoe) Len() int {
	n := 0
	for _, copies := range s.copies {
		n += int(copies)
	}
	return n
}

// ofRank returns the number of cards of a rank in each suit. Cards are numbered suit by suit.
func (s *Shoe) ofRank(rank card.Rank) [4]int64 {
	return [4]int64{
		int64(s.copies[rank]), int64(s.copies[rank+card.King]), int64(s.copies[rank+2*card.King]), int64(s.copies[rank+3*card.King]),
	}
}
