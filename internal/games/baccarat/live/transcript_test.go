package live_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, gametest.Narrator{
		Game: "baccarat", Settings: map[string]string{"dealer": `"human"`, "burn": "false"},
		Read: read, Expand: expand, Tell: tell, Describe: describe, Follow: follower(),
	})
}

func read(kind string, words []string) (commands []fields) {
	if kind == "card" || kind == "discard" {
		for _, word := range words {
			commands = append(commands, named(word))
		}
	}
	line := strings.Join(words, " ")
	switch of, rest, _ := strings.Cut(line, " "); {
	case kind == "correct":
		player, banker, _ := strings.Cut(rest, "/")
		return []fields{{"of": of, "player": strings.Fields(player), "banker": strings.Fields(banker), "reason": "misread"}}
	case kind == "void" && strings.HasPrefix(of, "t."):
		return []fields{{"of": of, "reason": rest}}
	}
	return commands
}

// named reads "7H", a barcode "#0207", or either after a place, as in "5:7H".
func named(word string) fields {
	command := fields{}
	if place, rest, hasPlace := strings.Cut(word, ":"); hasPlace {
		command["place"], word = json.Number(place), rest
	}
	if code, isCode := strings.CutPrefix(word, "#"); isCode {
		command["code"] = code
	} else {
		command["card"] = word
	}
	return command
}

// expand spells out "dealer reveals 4", and "round p1 player p2 banker", which opens, takes 1.00 from each (500.00 from p3),
// and closes.
func expand(words []string) (lines []string) {
	switch {
	case words[0] == "round":
		for pair := range slices.Chunk(words[1:], 2) {
			stake := "1.00"
			if pair[0] == "p3" {
				stake = "500.00"
			}
			lines = append(lines, pair[0]+" bet "+pair[1]+" "+stake)
		}
		return slices.Concat([]string{"dealer open"}, lines, []string{"dealer close"})
	case words[1] == "reveals":
		count, _ := strconv.Atoi(words[2])
		return slices.Repeat([]string{"dealer reveal"}, count)
	}
	return nil
}

// follower tells how each card is shown, wherever that is not as it is dealt.
func follower() func(game.State) string {
	var before live.View
	return func(state game.State) string {
		was, view := before, state.View().(live.View)
		before = view
		shownMore := len(view.Player.Cards)+len(view.Banker.Cards) > len(was.Player.Cards)+len(was.Banker.Cards)
		if !shownMore || !slices.Contains(was.FaceDown, was.Next.Place) {
			return ""
		}
		place := was.Next.Place - 1
		side, hand := [2]string{"player", "banker"}[place%2], [2]common.Hand{view.Player, view.Banker}[place%2]
		how := "turn"
		if was.Next.Squeeze {
			how = "SQUEEZE"
		}
		if was.Next.Squeeze != slices.Contains(view.Squeezed, was.Next.Place) {
			how = "the console and the players disagree on"
		}
		return fmt.Sprintf("%s %s %d: %s", how, side, place/2+1, hand.Cards[place/2])
	}
}

func hands(player, banker common.Hand) string {
	text := fmt.Sprintf("player %v = %d, banker %v = %d", player.Cards, player.Total, banker.Cards, banker.Total)
	return strings.NewReplacer("[]", "-", "[", "", "]", "").Replace(text)
}

func tell(ended *game.EndedRound) string {
	record := ended.Record.(live.Record)
	if ended.Void {
		return "void: " + record.VoidReason
	}
	return hands(record.Player, record.Banker) + ", " + record.Winner
}

func describe(state game.State) string {
	view, status := state.View().(live.View), state.Status()
	parts := []string{fmt.Sprintf("shoe %d, round %d, %s", view.Shoe.Number, view.RoundInShoe, status.Phase)}
	note := func(holds bool, format string, args ...any) {
		if holds {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	note(status.Dealer != "", "held by %s", status.Dealer)
	note(view.Shoe.Burnt > 0, "%s burnt %d", view.Shoe.BurnCard, view.Shoe.Burnt)
	note(view.Shoe.CutCardOut, "cut card out")
	note(view.Shoe.Finished, "needs a shoe")
	note(!view.SideBetsOpen, "no side bets")
	note(status.Phase == "dealing", "%s", hands(view.Player, view.Banker))
	note(view.NextCard != "", "next card to %s", view.NextCard)
	note(view.Next.Carried, "a carried one")
	note(len(view.FaceDown) > 0, "face down %v", view.FaceDown)
	for _, taken := range view.TakenBack {
		note(true, "%s taken back", taken.Card)
	}
	note(status.Floor.Held, "held")
	note(status.Floor.Paused, "paused: %s", status.Floor.PauseReason)
	note(status.Floor.DealerAway, "the dealer is away")
	note(status.Floor.Corrected.Round != "", "%s was corrected", status.Floor.Corrected.Round)
	for _, bet := range slices.SortedFunc(maps.Keys(view.Crowd), common.Bet.Compare) {
		note(view.Crowd[bet].Players > 0, "%d on %s with %s", view.Crowd[bet].Players, bet, view.Crowd[bet].Amount)
	}
	note(len(view.Roads) > 0, "roads %v", view.Roads)
	for _, past := range view.PastShoes {
		note(true, "shoe %d had %v", past.Number, past.Roads)
	}
	return strings.Join(parts, "; ")
}
