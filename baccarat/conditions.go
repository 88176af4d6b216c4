package baccarat

import (
	"fmt"
	"slices"
)

// Conditions picks out some endings. Each field lists the values that it allows, and an empty field allows any value.
// The conditions hold if every field allows the ending.
//
// The fields form two groups: those about totals and draws, and those about pairs. One bet can use only one group.
type Conditions struct {
	Winner      []Side `json:"winner,omitempty"`
	PlayerTotal []int  `json:"player_total,omitempty"`
	BankerTotal []int  `json:"banker_total,omitempty"`
	// WinningTotal is the winner's total. A tie has none, so it never meets this condition.
	WinningTotal []int `json:"winning_total,omitempty"`
	// Margin is the difference between the totals, which is 0 for a tie.
	Margin      []int `json:"margin,omitempty"`
	PlayerCards []int `json:"player_cards,omitempty"`
	BankerCards []int `json:"banker_cards,omitempty"`
	// Cards is the number of cards in both hands together.
	Cards []int `json:"cards,omitempty"`
	// Natural is true if either hand is a natural.
	Natural []bool `json:"natural,omitempty"`

	PlayerPair []Pair `json:"player_pair,omitempty"`
	BankerPair []Pair `json:"banker_pair,omitempty"`
	// PairsMatch is true if both hands open with a pair of the same rank.
	PairsMatch []bool `json:"pairs_match,omitempty"`
}

func (c *Conditions) holdFor(e Ending) bool {
	high, low := max(e.PlayerTotal, e.BankerTotal), min(e.PlayerTotal, e.BankerTotal)
	return allows(c.Winner, e.Winner()) &&
		allows(c.PlayerTotal, e.PlayerTotal) &&
		allows(c.BankerTotal, e.BankerTotal) &&
		(len(c.WinningTotal) == 0 || high != low && allows(c.WinningTotal, high)) &&
		allows(c.Margin, high-low) &&
		allows(c.PlayerCards, cardsInHand(e.PlayerDrew)) &&
		allows(c.BankerCards, cardsInHand(e.BankerDrew)) &&
		allows(c.Cards, e.Cards()) &&
		allows(c.Natural, e.Natural()) &&
		allows(c.PlayerPair, e.PlayerPair) &&
		allows(c.BankerPair, e.BankerPair) &&
		allows(c.PairsMatch, e.PairsMatch)
}

func allows[Value comparable](listed []Value, value Value) bool {
	return len(listed) == 0 || slices.Contains(listed, value)
}

// condition describes one field of [Conditions].
type condition struct {
	name string
	// isAboutTotals is true of a field in the first group that lists any value.
	isAboutTotals bool
	// fault says what is wrong with the field's values, if anything.
	fault error
}

func (c *Conditions) each() []condition {
	return []condition{
		{"winner", len(c.Winner) > 0, requireKnown("winner", c.Winner, Player, Banker, Tie)},
		numbers("player_total", c.PlayerTotal, 0, 9),
		numbers("banker_total", c.BankerTotal, 0, 9),
		numbers("winning_total", c.WinningTotal, 0, 9),
		numbers("margin", c.Margin, 0, 9),
		numbers("player_cards", c.PlayerCards, 2, 3),
		numbers("banker_cards", c.BankerCards, 2, 3),
		numbers("cards", c.Cards, 4, 6),
		{"natural", len(c.Natural) > 0, nil},
		{"player_pair", false, requireKnown("player_pair", c.PlayerPair, NoPair, MixedPair, SuitedPair)},
		{"banker_pair", false, requireKnown("banker_pair", c.BankerPair, NoPair, MixedPair, SuitedPair)},
	}
}

func requireKnown[Value comparable](name string, listed []Value, known ...Value) error {
	if slices.ContainsFunc(listed, func(value Value) bool { return !slices.Contains(known, value) }) {
		return fmt.Errorf("%s must be one of %v", name, known)
	}
	return nil
}

func numbers(name string, listed []int, least, most int) condition {
	described := condition{name: name, isAboutTotals: len(listed) > 0}
	for _, number := range listed {
		if number < least || number > most {
			described.fault = fmt.Errorf("%s must be from %d to %d, not %d", name, least, most, number)
		}
	}
	return described
}
