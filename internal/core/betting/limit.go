package betting

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Limit is the least and the most that one player may hold on one bet.
type Limit struct {
	Min money.Amount `json:"min"`
	Max money.Amount `json:"max"`
}

// For returns a table's limit as it holds for a player.
func (l Limit) For(tariff game.Tariff) Limit {
	least, most := tariff.Limit(l.Min, l.Max)
	return Limit{Min: least, Max: most}
}

// Admit refuses to add a stake to what a player holds on a bet, unless the sum is within the limit.
func (l Limit) Admit(bet fmt.Stringer, held, added money.Amount) error {
	switch {
	case added <= 0:
		return refusal.Invalid("bad_amount", "A stake must be above zero.").On(bet)
	case held+added < l.Min:
		return refusal.Conflict("below_minimum", "The minimum on %s is %s.", bet, l.Min).On(bet).WithLimit(l.Min)
	case held+added > l.Max:
		return refusal.Conflict("above_maximum", "The maximum on %s is %s.", bet, l.Max).On(bet).WithLimit(l.Max)
	}
	return nil
}

// Limits has the limit of each bet that a table offers.
type Limits[B Bet[B]] map[B]Limit

// Admit refuses to add stakes to those that a player holds, unless every bet is offered and stays within its limit.
func (l Limits[B]) Admit(tariff game.Tariff, held, added Stakes[B]) error {
	for _, bet := range added.Bets() {
		limit, offered := l[bet]
		if !offered {
			return NotOffered(bet)
		}
		if err := limit.For(tariff).Admit(bet, held[bet], added[bet]); err != nil {
			return err
		}
	}
	return nil
}

// Check refuses a limit that makes no sense. The keys are the settings that it was read from.
func (l Limit) Check(minKey, maxKey string) error {
	switch {
	case l.Min <= 0:
		return game.BadSetting(minKey, "must be above zero")
	case l.Max <= 0 || l.Max > game.LargestLimit:
		return game.BadSetting(maxKey, "must be above zero and at most %s", game.LargestLimit)
	case l.Min > l.Max:
		return game.BadSetting(minKey, "(%s) is above %s (%s)", l.Min, maxKey, l.Max)
	}
	return nil
}

// NotOffered refuses a bet that the table does not have.
func NotOffered(bet fmt.Stringer) error {
	return refusal.Conflict("bet_not_offered", "This table does not offer %s.", bet).On(bet)
}

// Settings is what a table sets for one bet, under "bets.NAME" in the settings file.
type Settings struct {
	Pays *money.Odds `toml:"pays"`
	Min  *game.Money `toml:"min"`
	Max  *game.Money `toml:"max"`
}

// Limit returns the bet's limit: the usual one, changed by whatever these settings say.
func (s Settings) Limit(bet fmt.Stringer, usual Limit) (Limit, error) {
	limit := usual
	if s.Max != nil {
		limit.Max = s.Max.Amount
	}
	// A bet's own maximum can be below the table's minimum. The minimum then comes down with it, so that the bet can be played.
	limit.Min = min(limit.Min, max(limit.Max, 1))
	if s.Min != nil {
		limit.Min = s.Min.Amount
	}
	key := "bets." + bet.String()
	return limit, limit.Check(key+".min", key+".max")
}
