package dice52

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/fair"
)

// Shown is the dice of one throw.
type Shown struct {
	Dice []int `json:"dice"`
}

func drawRoll(draws *fair.Draws) dice52.Roll {
	return dice52.Roll{1 + draws.Below(6), 1 + draws.Below(6)}
}

// Series returns the throws that draws stand for, up to the one that ends the series.
func Series(draws *fair.Draws) (throws []dice52.Roll) {
	for len(throws) < dice52.LastField {
		roll := drawRoll(draws)
		throws = append(throws, roll)
		if roll.IsSeven() {
			break
		}
	}
	return throws
}

// committedTerms is the text that a series' commitment binds its seed to.
const committedTerms = "dice52"

func commitmentOf(seed *fair.Seed) string {
	if seed == nil {
		return ""
	}
	return seed.Commitment(committedTerms)
}

func disclosureOf(seed *fair.Seed) string {
	if seed == nil {
		return ""
	}
	return seed.Disclosure(committedTerms)
}

func shownIn(record []byte) (any, error) {
	var shown Shown
	if err := json.Unmarshal(record, &shown); err != nil || len(shown.Dice) == 0 {
		return nil, err
	}
	return shown, nil
}

func checkSeries(terms string, draws *fair.Draws, rounds []fair.ShownRound) (string, error) {
	if terms != committedTerms {
		return "", fmt.Errorf("the disclosure's terms %.80q are not those of a series", terms)
	}
	series := Series(draws)
	for i, round := range rounds {
		shown, err := fair.ReadShown[Shown](round)
		if err != nil {
			return "", err
		}
		var due dice52.Roll
		if i < len(series) {
			due = series[i]
		}
		if got, want := diceText(shown.Dice), diceText(diceOf(due)); got != want {
			return "", &fair.Difference{Round: round.Round, Place: fmt.Sprint("throw ", i+1), Shown: got, Due: want}
		}
		if round.Void {
			series = nil
		}
	}
	return fmt.Sprintf("%d throws", len(rounds)), nil
}

// diceText returns dice as "3-4".
func diceText(dice []int) string {
	faces := make([]string, len(dice))
	for i, face := range dice {
		faces[i] = strconv.Itoa(face)
	}
	return strings.Join(faces, "-")
}
