// Package card represents the 52 playing cards.
//
// A card's text form is two characters, the rank and then the suit: AS is the ace of spades, TD the ten of diamonds and
// 7H the seven of hearts. The ranks are A23456789TJQK and the suits are CDHS. JSON uses the same form.
package card

import (
	"errors"
	"fmt"
	"strings"
)

// Rank is a card's rank, from [Ace] (1) to [King] (13). The ranks two to nine have no constants: write Rank(7).
type Rank uint8

// The ranks that are written as letters.
const (
	Ace   Rank = 1
	Ten   Rank = 10
	Jack  Rank = 11
	Queen Rank = 12
	King  Rank = 13
)

// Suit is one of the four suits.
type Suit uint8

// The suits, lowest first.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

// PerDeck is the number of cards in one deck.
const PerDeck = 52

// Card is one playing card, numbered from 1 (AC) to 52 (KS) in the order of [Decks].
// The zero value means "no card", and is not [Card.Valid].
type Card uint8

// ErrInvalid is wrapped by the errors for text or a value that is not a card.
var ErrInvalid = errors.New("not a card")

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "CDHS"
)

// spellings rewrites the other ways to type a card into the two-character form. It drops the variation selectors
// (U+FE0E and U+FE0F) that emoji keyboards put after a suit symbol.
var spellings = strings.NewReplacer(
	"10", "T", "\ufe0f", "", "\ufe0e", "",
	"♣", "C", "♦", "D", "♥", "H", "♠", "S",
	"♧", "C", "♢", "D", "♡", "H", "♤", "S",
)

// New returns the card with the given rank and suit. It returns the zero Card if either is out of range.
func New(rank Rank, suit Suit) Card {
	if rank < Ace || rank > King || suit > Spades {
		return 0
	}
	return Card(uint8(suit)*uint8(King) + uint8(rank))
}

// Parse reads one card, such as "AS". It ignores case and surrounding white space, and also accepts 10 for T and
// the suit symbols, as in "10d" and "7♥". Its error wraps [ErrInvalid].
func Parse(text string) (Card, error) {
	plain := spellings.Replace(strings.ToUpper(strings.TrimSpace(text)))
	if len(plain) == 2 {
		rank := strings.IndexByte(rankLetters, plain[0])
		suit := strings.IndexByte(suitLetters, plain[1])
		if rank >= 0 && suit >= 0 {
			return New(Rank(rank+1), Suit(suit)), nil
		}
	}
	return 0, fmt.Errorf("%.16q is %w: write rank and suit, such as AS, TD or 7H", text, ErrInvalid)
}

// ParseAll reads cards that are separated by white space, each as [Parse] does. It fails at the first invalid one.
func ParseAll(text string) ([]Card, error) {
	var cards []Card
	for field := range strings.FieldsSeq(text) {
		c, err := Parse(field)
		if err != nil {
			return nil, err
		}
		cards = append(cards, c)
	}
	return cards, nil
}

// Decks returns n unshuffled decks, one after another. Each runs from ace to king in clubs, then in diamonds, hearts and spades.
func Decks(n int) []Card {
	cards := make([]Card, max(n, 0)*PerDeck)
	for i := range cards {
		cards[i] = Card(i%PerDeck + 1)
	}
	return cards
}

// Valid reports whether c is one of the 52 cards.
func (c Card) Valid() bool { return c >= 1 && c <= PerDeck }

// Rank returns the rank of a valid card.
func (c Card) Rank() Rank { return Rank(c-1)%King + 1 }

// Suit returns the suit of a valid card.
func (c Card) Suit() Suit { return Suit((uint8(c) - 1) / uint8(King)) }

// String returns the card's two-character form, or "??" if the card is not valid.
func (c Card) String() string {
	if !c.Valid() {
		return "??"
	}
	return string([]byte{rankLetters[c.Rank()-1], suitLetters[c.Suit()]})
}

// MarshalText returns the card's two-character form. It fails if the card is not valid.
func (c Card) MarshalText() ([]byte, error) {
	if !c.Valid() {
		return nil, fmt.Errorf("%d is %w", uint8(c), ErrInvalid)
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads a card as [Parse] does.
func (c *Card) UnmarshalText(text []byte) (err error) {
	*c, err = Parse(string(text))
	return err
}
