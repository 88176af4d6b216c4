package live

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/money"
)

// Stakes is an amount for each of some bets.
type Stakes map[baccarat.Bet]money.Amount

// UnmarshalJSON gives an unknown bet a refusal of its own.
func (s *Stakes) UnmarshalJSON(data []byte) (err error) {
	*s, err = game.DecodeStakes(data, baccarat.ParseBet)
	return err
}

// bets returns the bets in the order of the pay table, so that nothing depends on the order of a map.
func (s Stakes) bets() []baccarat.Bet { return slices.Sorted(maps.Keys(s)) }
