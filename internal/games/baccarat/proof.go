package baccarat

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Proof checks the shoes of a game whose rounds' records have a "player" and a "banker" [Hand].
var Proof = game.Proof{Shown: shownIn, Check: checkShoe}

// Shown is the cards of one round.
type Shown struct {
	Player   []card.Card `json:"player"`
	Banker   []card.Card `json:"banker"`
	FaceDown int         `json:"face_down,omitempty" doc:"The cards of a voided round that were never shown."`
}

func shownIn(record []byte) (any, error) {
	var dealt struct {
		Player, Banker Hand
		FaceDown       int `json:"face_down"`
	}
	if err := json.Unmarshal(record, &dealt); err != nil || len(dealt.Player.Cards)+len(dealt.Banker.Cards)+dealt.FaceDown == 0 {
		return nil, err
	}
	return Shown{Player: game.List(dealt.Player.Cards), Banker: game.List(dealt.Banker.Cards), FaceDown: dealt.FaceDown}, nil
}

// checkShoe deals the shuffle again by the drawing rules, so it also finds a card that went to the wrong hand.
func checkShoe(terms string, draws *fair.Draws, rounds []fair.ShownRound) (string, error) {
	plan, err := parseTerms(terms)
	if err != nil {
		return "", err
	}
	shoe := plan.Shuffle(draws)
	rest := shoe[plan.Burnt(shoe[0]):]
	checked := 0
	for _, round := range rounds {
		shown, err := fair.ReadShown[Shown](round)
		if err != nil {
			return "", err
		}
		// Past the cut card no round is due, so any card that was shown there is a difference.
		var due baccarat.Coup
		if len(rest) >= plan.Cut {
			if due, rest, err = plan.take(rest, shown, round.Void); err != nil {
				return "", fmt.Errorf("round %.80q: %w", round.Round, err)
			}
		}
		checked += len(due.Player) + len(due.Banker)
		if err := compare(round.Round, shown, due); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%d cards", checked), nil
}

// take deals a round from the front of a shoe. For a voided round, it returns only as many cards of each hand as were shown.
func (p Plan) take(shoe []card.Card, shown Shown, void bool) (coup baccarat.Coup, rest []card.Card, err error) {
	if coup, rest, err = baccarat.Play(shoe); err != nil {
		return coup, rest, err
	}
	if p.SixScanner && len(coup.Player) < len(coup.Banker) {
		// Banker's third card is always the sixth. Player stood, so the fifth is carried over to the next round.
		coup.Banker[2] = shoe[5]
		rest = slices.Concat(shoe[4:5], shoe[6:])
	}
	taken := len(shown.Player) + len(shown.Banker) + shown.FaceDown
	switch {
	case shown.FaceDown < 0 || shown.FaceDown > 0 && (!void || taken > LongestCoup):
		return coup, rest, errors.New("it cannot have that many cards face down")
	case void:
		coup.Player = coup.Player[:min(len(coup.Player), len(shown.Player))]
		coup.Banker = coup.Banker[:min(len(coup.Banker), len(shown.Banker))]
		rest = shoe[min(taken, LongestCoup):]
	}
	return coup, rest, nil
}

// compare returns the first difference between the cards that were shown and those that were due, in the order of the deal. It
// also looks at a fourth card of each hand, which a false record could have.
func compare(round string, shown Shown, due baccarat.Coup) error {
	for place := range LongestCoup + 2 {
		got := nameAt(shown.Player, shown.Banker, place)
		want := nameAt(due.Player, due.Banker, place)
		if got != want {
			return &fair.Difference{Round: round, Place: placeName(place), Shown: got, Due: want}
		}
	}
	return nil
}

// nameAt returns the name of the card at a place of the deal, or "" if there is none.
func nameAt(player, banker []card.Card, place int) string {
	if c, isDealt := cardAt(player, banker, place); isDealt {
		return c.String()
	}
	return ""
}
