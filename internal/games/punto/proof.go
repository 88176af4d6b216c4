package punto

import (
	"encoding/json"
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/fair"
	"github.com/sabot-games/sabot/internal/game"
)

// Proof checks the shoes of a game whose rounds' records have a "player" and a "banker" [Hand].
var Proof = game.Proof{Shown: shownIn, Check: checkShoe}

// Shown is the cards of one round.
type Shown struct {
	Player []card.Card `json:"player"`
	Banker []card.Card `json:"banker"`
}

func shownIn(record []byte) (any, error) {
	var hands struct{ Player, Banker Hand }
	if err := json.Unmarshal(record, &hands); err != nil || len(hands.Player.Cards) == 0 {
		return nil, err
	}
	return Shown{Player: hands.Player.Cards, Banker: game.List(hands.Banker.Cards)}, nil
}

// checkShoe deals the shuffle again by the rules, so a card that went to the wrong hand differs too.
func checkShoe(terms string, draws *fair.Draws, rounds []fair.ShownRound) (string, error) {
	plan, err := parseTerms(terms)
	if err != nil {
		return "", err
	}
	rest, checked := plan.Shuffle(draws), 0
	if plan.Burn {
		rest = rest[1+BurntBy(rest[0]):]
	}
	for _, round := range rounds {
		shown, err := fair.ReadShown[Shown](round)
		if err != nil {
			return "", err
		}
		most := LongestCoup
		if len(rest) < plan.Cut {
			most = 0
		} else if round.Void {
			most = len(shown.Player) + len(shown.Banker)
		}
		var due baccarat.Coup
		for ; most > 0 && !due.Finished(); most-- {
			due, _ = due.Deal(rest[0]) // An unfinished coup takes any card.
			rest, checked = rest[1:], checked+1
		}
		if err := compare(round.Round, shown, due); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%d cards", checked), nil
}

// compare goes through both hands in the order of the deal.
func compare(round string, shown Shown, due baccarat.Coup) error {
	for i, ordinal := range []string{"first", "second", "third", "fourth"} {
		for _, hand := range []struct {
			name       string
			shown, due []card.Card
		}{{"Player", shown.Player, due.Player}, {"Banker", shown.Banker, due.Banker}} {
			if got, want := nameAt(hand.shown, i), nameAt(hand.due, i); got != want {
				return &fair.Difference{Round: round, Place: hand.name + "'s " + ordinal + " card", Shown: got, Due: want}
			}
		}
	}
	return nil
}

func nameAt(cards []card.Card, i int) string {
	if i >= len(cards) {
		return ""
	}
	return cards[i].String()
}
