package live

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/money"
)

// Stakes is an amount for each of some bets.
type Stakes map[baccarat.Bet]money.Amount

// UnmarshalJSON gives an unknown bet a refusal of its own.
func (s *Stakes) UnmarshalJSON(data []byte) error {
	var named map[string]money.Amount
	if err := json.Unmarshal(data, &named); err != nil {
		return err
	}
	*s = make(Stakes, len(named))
	for name, amount := range named {
		bet, err := baccarat.ParseBet(name)
		if err != nil {
			return refusal.Invalid("unknown_bet", "%s.", err)
		}
		(*s)[bet] = amount
	}
	return nil
}

// bets returns the bets in the order of the pay table, so that nothing depends on the order of a map.
func (s Stakes) bets() []baccarat.Bet { return slices.Sorted(maps.Keys(s)) }

func (s Stakes) total() (sum money.Amount) {
	for _, amount := range s {
		sum += amount
	}
	return sum
}
