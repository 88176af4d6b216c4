package solo_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, gametest.Narrator{
		Game: "solo-baccarat", Settings: map[string]string{"jackpot.stake_per_bonus": `"999999999999"`},
		Read: read, Tell: tell, Describe: describe, TellsPools: true,
	})
}

func read(kind string, words []string) (commands []fields) {
	switch kind {
	case "seed":
		return []fields{{"seed": strings.Join(words, " ")}}
	case "pick":
		for _, word := range words {
			commands = append(commands, fields{"position": json.Number(word)})
		}
	}
	return commands
}

func tell(ended *game.EndedRound) string {
	record := ended.Record.(solo.Record)
	if record.Bonus != nil {
		return fmt.Sprintf("round %d: the bonus wins %s", ended.Round, record.Bonus.Level)
	}
	player, banker := record.Player, record.Banker
	text := fmt.Sprintf("player %v = %d, banker %v = %d, %s", player.Cards, player.Total, banker.Cards, banker.Total, record.Winner)
	return fmt.Sprintf("round %d: %s", ended.Round, strings.NewReplacer("[", "", "]", "").Replace(text))
}

func describe(state game.State) string {
	view, status := state.View().(solo.View), state.Status()
	text := fmt.Sprintf("round %d, %s; shoe %d is %.6s%q, next %.6s%q; roads %v", status.Round, status.Phase,
		view.Shoe.Number, view.Shoe.Commitment, view.Shoe.PlayerSeed, view.Shoe.NextCommitment, view.Shoe.NextPlayerSeed, view.Roads)
	if bonus := view.Latest.Bonus; bonus != nil {
		for _, pick := range bonus.Picks {
			text += fmt.Sprintf("; %d shows %s", pick.Position, pick.Suit)
		}
	}
	return text
}
