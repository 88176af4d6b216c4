package dice52_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, gametest.Narrator{
		Game: "dice52", Settings: map[string]string{"dealer": `"human"`},
		Read: read, Expand: expand, Tell: tell, Describe: describe,
	})
}

// expand spells out "dealer throws 3-4 2x1-5": for each throw it closes the open window, rolls, confirms and opens again.
func expand(words []string) (lines []string) {
	if words[1] != "throws" {
		return nil
	}
	for _, word := range words[2:] {
		times, roll := 1, word
		if count, rest, repeated := strings.Cut(word, "x"); repeated {
			times, _ = strconv.Atoi(count)
			roll = rest
		}
		for range times {
			lines = append(lines, "dealer close", "dealer roll "+strings.ReplaceAll(roll, "-", " "), "dealer confirm", "dealer open")
		}
	}
	return lines
}

func read(kind string, words []string) []fields {
	numbers := []int{}
	for _, word := range words {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	switch kind {
	case "sit":
		return []fields{{"seat": numbers[0]}}
	case "adjust":
		return []fields{{"of": words[0], "player": numbers[1], "amount": words[2], "reason": strings.Join(words[3:], " ")}}
	case "roll":
		return []fields{{"dice": numbers}}
	}
	return nil
}

// tell is silent about a throw that decides nothing.
func tell(ended *game.EndedRound) string {
	record := ended.Record.(dice52.Record)
	var decided []string
	for _, result := range ended.Results {
		for _, bet := range result.Bets {
			decided = append(decided, fmt.Sprintf("p%d %s %s→%s", result.Player, bet.Bet, bet.Stake, bet.Returned))
		}
	}
	what := fmt.Sprintf("seat %d, throw %d %v", record.Shooter, record.Throw, record.Dice)
	switch {
	case ended.Void:
		what = "void (" + record.VoidReason + ")"
	case len(record.Dice) == 0:
		what = "no throw"
	case len(decided) == 0:
		return ""
	}
	return strings.TrimSuffix(what+": "+strings.Join(decided, ", "), ": ")
}

func describe(state game.State) string {
	view, status := state.View().(dice52.View), state.Status()
	line := fmt.Sprintf("series %d, field %d, %s; pool %s; staked %s; dice with seat %d",
		view.Series.Number, view.Series.Field, status.Phase, view.Pool, status.Stakes.Amount, view.Shooter)
	var seats strings.Builder
	for _, seat := range view.Seats {
		fmt.Fprintf(&seats, "; %d %s", seat.Seat, seat.Nickname)
		if seat.Leaving {
			seats.WriteString(" leaving")
		} else if seat.Playing {
			seats.WriteString(" playing")
		}
	}
	if view.Throw.TakenBack > 0 {
		line += fmt.Sprintf("; taken back %d", view.Throw.TakenBack)
	}
	if status.Floor != (game.FloorStatus{}) {
		line += fmt.Sprintf("; held %t, paused %t, away %t", status.Floor.Held, status.Floor.Paused, status.Floor.DealerAway)
	}
	return line + seats.String()
}
