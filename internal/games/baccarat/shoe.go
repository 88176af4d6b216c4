package baccarat

import (
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

const (
	// LongestCoup is the most cards that one round takes.
	LongestCoup = 6
	longestBurn = 11 // the shown card and ten more
)

// Plan is how a shoe is made up and dealt. A commitment covers the plan as well as the seed, so neither can be changed later.
type Plan struct {
	Decks int  `json:"decks"`
	Burn  bool `json:"burn"`
	// Cut is the number of cards behind the cut card. It is 0 where a person places it.
	Cut int `json:"cut"`
	// SixScanner gives Banker's third card a place of its own: it is the sixth even if Player stands.
	SixScanner bool `json:"six_scanner,omitempty"`
}

// Check returns an error that names the faulty setting, if no shoe could be dealt by this plan.
func (p Plan) Check() error {
	if p.Decks < 1 || p.Decks > baccarat.MaxDecks {
		return game.BadSetting("decks", "must be between 1 and %d, not %d", baccarat.MaxDecks, p.Decks)
	}
	// A whole coup must fit behind the cut card, and the burn in front of it.
	if deepest := p.Decks*card.PerDeck - longestBurn; p.Cut < LongestCoup || p.Cut > deepest {
		return game.BadSetting("cut_card", "must be between %d and %d, not %d", LongestCoup, deepest, p.Cut)
	}
	return nil
}

const (
	termsFormat    = "%s decks=%d burn=%t cut=%d"
	sixScannerTerm = " procedure=six-scanner"
)

// Terms returns the plan as the text that a disclosure contains, such as "baccarat decks=8 burn=true cut=14".
func (p Plan) Terms(gameName string) string {
	terms := fmt.Sprintf(termsFormat, gameName, p.Decks, p.Burn, p.Cut)
	if p.SixScanner {
		terms += sixScannerTerm
	}
	return terms
}

func parseTerms(terms string) (p Plan, err error) {
	var gameName string
	p.SixScanner = strings.HasSuffix(terms, sixScannerTerm)
	if _, err := fmt.Sscanf(terms, termsFormat, &gameName, &p.Decks, &p.Burn, &p.Cut); err != nil || p.Terms(gameName) != terms {
		return p, fmt.Errorf("the disclosure's terms %.80q are not those of a shoe", terms)
	}
	return p, p.Check()
}

// Shuffle returns the shoe that draws stand for, from its first card to its last.
func (p Plan) Shuffle(draws *fair.Draws) []card.Card {
	return p.ShuffleFront(draws, p.Decks*card.PerDeck)
}

// ShuffleFront is [Plan.Shuffle] for a caller who looks only at the first count cards.
func (p Plan) ShuffleFront(draws *fair.Draws, count int) []card.Card {
	order := card.Decks(p.Decks)
	fair.ShuffleFront(draws, order, count)
	return order
}

// BurntBy returns how many cards follow a shoe's first card face down.
func BurntBy(shown card.Card) int { return int(min(shown.Rank(), card.Ten)) }

// Burnt returns how many cards a shoe loses before its first round, the shown one included.
func (p Plan) Burnt(first card.Card) int {
	if !p.Burn {
		return 0
	}
	return 1 + BurntBy(first)
}
