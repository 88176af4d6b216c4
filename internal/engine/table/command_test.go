package table

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
)

func FuzzACommandIsRefusedOrTheSameHoweverItIsSpaced(f *testing.F) {
	for _, own := range []string{
		`"bet", "bets": {"banker": "10.00"}`, `"bet", "bets": {"white-6": "5"}`, `"card", "card": "7H", "place": 2`, `"roll", "dice": [3, 4]`,
		`"correct", "of": "a.1", "player": ["KS", "6D"], "banker": ["2H", "5C"], "reason": "x"`, `"pick", "position": 3`,
	} {
		f.Add([]byte(`{"id": "a", "round": "a.1", "type": ` + own + `}`))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, g := range games.All {
			for _, sender := range []game.Sender{game.PlayerSender(1), {Role: game.RoleSupervisor, ID: 1}} {
				parsed, err := parseCommand(g, sender, text)
				if err != nil {
					if refusal.CodeOf(err) == "" {
						t.Errorf("%s gets an error without a code: %v", text, err)
					}
					continue
				}
				var spaced bytes.Buffer
				_ = json.Indent(&spaced, text, "", " ") // It has been read as JSON.
				if again, err := parseCommand(g, sender, spaced.Bytes()); err != nil || !bytes.Equal(again.digest, parsed.digest) {
					t.Errorf("%s is another command with spaces: %v", text, err)
				}
			}
		}
	})
}
