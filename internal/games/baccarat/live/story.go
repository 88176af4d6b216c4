package live

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

func storyOf(record []byte) ([]game.Moment, error) {
	var r Record
	if err := json.Unmarshal(record, &r); err != nil {
		return nil, err
	}
	opening := fmt.Sprintf("Betting opens: shoe %d, round %d", r.Shoe, r.RoundInShoe)
	if r.Commitment != "" {
		opening += ", dealt by the table, under the commitment " + r.Commitment
	}
	story := []game.Moment{{At: r.OpenedAt, Text: opening}}
	if !r.ClosedAt.IsZero() {
		story = append(story, game.Moment{At: r.ClosedAt, Text: "Betting closes"})
	}
	story = append(story, r.cardByCard()...)
	for _, c := range r.Discards {
		story = append(story, game.Moment{At: c.At, Text: fmt.Sprintf("%s is discarded", c.Card)})
	}
	for _, c := range r.TakenBack {
		story = append(story, game.Moment{At: c.At, Text: strings.Replace(fmt.Sprintf("%s is taken back", c.Card), "??", "A face-down card", 1)})
	}
	slices.SortStableFunc(story, func(a, b game.Moment) int { return a.At.Compare(b.At) })
	if r.VoidReason != "" {
		return append(story, game.Moment{Text: "The round is void, and the stakes go back"}), nil
	}
	return append(story, common.Result(r.Player, r.Banker, r.Winner)), nil
}

// cardByCard goes in the order of the deal, and gives each card the time of the first like it that is not yet told.
func (r *Record) cardByCard() (story []game.Moment) {
	untold := slices.Clone(r.Cards)
	for place, c := range common.InOrderDealt(r.Player, r.Banker) {
		if at := slices.IndexFunc(untold, func(drawn DrawnCard) bool { return drawn.Card == c }); at >= 0 {
			story = append(story, game.Moment{At: untold[at].At, Text: fmt.Sprintf("%s: %s", place, c)})
			untold = slices.Delete(untold, at, at+1)
		}
	}
	return story
}
