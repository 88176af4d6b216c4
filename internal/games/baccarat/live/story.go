package live

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Story tells the round for the back office.
func (r Record) Story() []game.Moment {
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
		which := "A face-down card"
		if c.Card != 0 {
			which = c.Card.String()
		}
		story = append(story, game.Moment{At: c.At, Text: which + " is taken back"})
	}
	game.SortByTime(story)
	if r.VoidReason != "" {
		return append(story, game.Moment{Text: "The round is void, and the stakes go back"})
	}
	return append(story, common.Result(r.Player, r.Banker, r.Winner))
}

// cardByCard tells the cards in the order of the deal. If a round has the same card twice, each gets one of the two times.
func (r *Record) cardByCard() (story []game.Moment) {
	untold := slices.Clone(r.Cards)
	for place, c := range common.InOrderDealt(r.Player, r.Banker) {
		if at := slices.IndexFunc(untold, func(drawn DrawnCard) bool { return drawn.Card == c }); at >= 0 {
			story = append(story, game.Moment{At: untold[at].At, Text: fmt.Sprintf("%s: %s%s", place, c, r.sourceOf(untold[at]))})
			untold = slices.Delete(untold, at, at+1)
		}
	}
	return story
}

// sourceOf says who entered a card, at a table where that can be the shoe or the dealer.
func (r *Record) sourceOf(c DrawnCard) string {
	switch {
	case c.IsRead:
		return ", read by the shoe"
	case r.HasReader:
		return ", entered by hand"
	}
	return ""
}
