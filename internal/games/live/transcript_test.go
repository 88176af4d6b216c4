package live_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/game/gametest"
	"github.com/sabot-games/sabot/internal/games/live"
	"github.com/sabot-games/sabot/internal/games/punto"
)

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, gametest.Narrator{
		Game: "baccarat", Settings: map[string]string{"dealer": `"human"`, "burn": "false"},
		Read: read, Tell: tell, Describe: describe,
	})
}

func read(kind string, words []string) (commands []fields) {
	if kind == "card" || kind == "discard" {
		for _, word := range words {
			commands = append(commands, fields{"card": word})
		}
	}
	return commands
}

func hands(player, banker punto.Hand) string {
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
	for _, bet := range baccarat.Bets() {
		note(view.Crowd[bet].Players > 0, "%d on %s with %s", view.Crowd[bet].Players, bet, view.Crowd[bet].Amount)
	}
	note(len(view.Roads) > 0, "roads %v", view.Roads)
	for _, past := range view.PastShoes {
		note(true, "shoe %d had %v", past.Number, past.Roads)
	}
	return strings.Join(parts, "; ")
}
