package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/card"
)

// MaxDecks is the size of the largest shoe.
const MaxDecks = 8

// Shoe is the cards that are still to be dealt, in no order. The zero value is empty.
type Shoe struct {
	copies [card.PerDeck + 1]uint8 // by card; the first place is "no card" and stays 0
}

// NewShoe returns a full shoe of 1 to [MaxDecks] decks.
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

// Without returns the shoe as it is once cards have left it. It fails if the shoe does not hold them all.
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
