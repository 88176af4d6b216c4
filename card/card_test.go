package card_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/card"
)

func ExampleParseAll() {
	cards, _ := card.ParseAll("as 10d 7♥")
	fmt.Println(cards)
	// Output: [AS TD 7H]
}

func TestEveryCardSurvivesJSON(t *testing.T) {
	deck := card.Decks(1)
	text, err := json.Marshal(deck)
	if err != nil {
		t.Fatal(err)
	}
	var back []card.Card
	if err := json.Unmarshal(text, &back); err != nil || !slices.Equal(back, deck) {
		t.Fatalf("%s came back as %v, %v", text, back, err)
	}
	for _, c := range deck {
		if card.New(c.Rank(), c.Suit()) != c {
			t.Errorf("%s is not its own rank and suit", c)
		}
	}
}

func TestParseTakesCardsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{"10d": "TD", "7♥": "7H", "7♥️": "7H", "kc\n": "KC", "Q♤": "QS", "10♣": "TC"} {
		if got, err := card.Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestParseRefusesWhatIsNoCard(t *testing.T) {
	for _, text := range []string{"", "7", "H", "1H", "11H", "7X", "H7", "7HH", "7 H", "100D", "??"} {
		if got, err := card.Parse(text); !errors.Is(err, card.ErrInvalid) {
			t.Errorf("Parse(%q) = %s, %v", text, got, err)
		}
	}
	if card.New(14, card.Clubs).Valid() || card.New(card.Ace, 4).Valid() {
		t.Error("New made a card from a rank or suit that does not exist")
	}
}
