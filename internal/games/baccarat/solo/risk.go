package solo

import (
	"encoding/json"
	"slices"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

// payTableOf implements [game.Watched.PayTable].
func payTableOf(current any, terms []byte) (game.PayTable, error) {
	c, _ := current.(config)
	return common.PayTableOf(c.Decks, terms)
}

// cardsShownIn implements [game.Watched.Cards].
func cardsShownIn(stored []byte) (shoe int, shown []card.Card, _ error) {
	var record Record
	err := json.Unmarshal(stored, &record)
	return record.Shoe, slices.Concat(record.Player.Cards, record.Banker.Cards), err
}

// Exposure returns the most that the house can lose on one deal, since no stake outlasts its deal.
// The jackpot does not count, because its pools pay for it.
func (s *state) Exposure(event game.Event) money.Amount {
	deal, _ := event.(dealt)
	return s.Config.Terms.Exposure(s.Config.Decks, deal.Bets.Value(deal.Tariff.Denomination))
}
