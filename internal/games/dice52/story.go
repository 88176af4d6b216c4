package dice52

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
)

func storyOf(record []byte) ([]game.Moment, error) {
	var r Record
	if err := json.Unmarshal(record, &r); err != nil {
		return nil, err
	}
	opening := fmt.Sprintf("Betting opens: series %d, throw %d", r.Series, r.Throw)
	if r.Commitment != "" {
		opening += ", run by the table, under the commitment " + r.Commitment
	}
	story := []game.Moment{
		{At: r.OpenedAt, Text: opening},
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
	return append(story, game.Moment{Text: r.result()}), nil
}

func (r *Record) result() string {
	switch {
	case r.VoidReason != "":
		return fmt.Sprintf("Series %d is void, and the stakes on the table go back", r.Series)
	case len(r.Dice) == 0:
		return "Nobody was in the main game, so no dice were thrown"
	}
	return fmt.Sprintf("Throw %d of series %d is paid as %s", r.Throw, r.Series, written(r.Dice))
}
