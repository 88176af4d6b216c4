package dice

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/game"
)

func storyOf(record []byte) ([]game.Moment, error) {
	var r Record
	if err := json.Unmarshal(record, &r); err != nil {
		return nil, err
	}
	croupier := cmp.Or(r.Dealer, r.EndedBy, "the table")
	if r.Commitment != "" {
		croupier = "the table, under the commitment " + r.Commitment
	}
	story := []game.Moment{
		{At: r.OpenedAt, Text: fmt.Sprintf("Betting opens: series %d, throw %d, run by %s", r.Series, r.Throw, croupier)},
		{At: r.ClosedAt, Text: "Betting closes"},
		{At: r.RolledAt, Text: fmt.Sprintf("Seat %d throws %s", r.Shooter, written(r.Dice))},
	}
	for _, throw := range r.NoRolls {
		story = append(story, game.Moment{At: throw.At, Text: "No roll " + written(throw.Dice)})
	}
	for _, throw := range r.TakenBack {
		story = append(story, game.Moment{At: throw.At, Text: written(throw.Dice) + " is taken back"})
	}
	story = slices.DeleteFunc(story, func(m game.Moment) bool { return m.At.IsZero() })
	slices.SortStableFunc(story, func(a, b game.Moment) int { return a.At.Compare(b.At) })
	if r.VoidReason != "" {
		return append(story, game.Moment{Text: "Void: " + r.VoidReason}), nil
	} else if len(r.Dice) == 0 {
		return append(story, game.Moment{Text: "Nobody was in the main game, so no dice were thrown"}), nil
	}
	return story, nil
}
