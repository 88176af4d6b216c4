package solo

import (
	"encoding/json"
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

func storyOf(record []byte) ([]game.Moment, error) {
	var r Record
	if err := json.Unmarshal(record, &r); err != nil {
		return nil, err
	}
	switch {
	case r.Bonus != nil:
		return r.Bonus.story(), nil
	case r.VoidReason != "":
		return []game.Moment{{Text: "Void: " + r.VoidReason}}, nil
	}
	story := []game.Moment{{Text: fmt.Sprintf("Shoe %d, round %d, under the commitment %s", r.Shoe, r.RoundInShoe, r.Commitment)}}
	for place, c := range common.InOrderDealt(r.Player, r.Banker) {
		story = append(story, game.Moment{Text: fmt.Sprintf("%s: %s", place, c)})
	}
	return append(story, common.Result(r.Player, r.Banker, r.Winner)), nil
}

func (b *Bonus) story() (story []game.Moment) {
	for _, pick := range b.Picks {
		story = append(story, game.Moment{At: pick.At, Text: fmt.Sprintf("Card %d is turned: %s", pick.Position+1, pick.Suit)})
	}
	return append(story, game.Moment{Text: fmt.Sprintf("The %s jackpot is won: %s", b.Level, b.Prize)})
}
