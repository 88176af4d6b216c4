// Package baccarat is what the live and the solo baccarat table have in common: stakes, odds, hands and committed shoes.
package baccarat

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Stakes is an amount for each of some bets.
type Stakes map[baccarat.Bet]money.Amount

// UnmarshalJSON gives an unknown bet a refusal of its own.
func (s *Stakes) UnmarshalJSON(data []byte) (err error) {
	*s, err = game.DecodeStakes(data, baccarat.ParseBet)
	return err
}

// Bets returns the bets in the order of the pay table, so that nothing depends on the order of a map.
func (s Stakes) Bets() []baccarat.Bet { return slices.Sorted(maps.Keys(s)) }

// Settlement says what comes back for a stake.
type Settlement func(baccarat.Bet, money.Amount) money.Amount

// StakeBack is the settlement of a void.
var StakeBack Settlement = func(_ baccarat.Bet, stake money.Amount) money.Amount { return stake }

// All settles each of the stakes.
func (settle Settlement) All(stakes Stakes) []game.SettledBet {
	settled := make([]game.SettledBet, 0, len(stakes))
	for _, bet := range stakes.Bets() {
		settled = append(settled, game.SettledBet{Bet: bet.String(), Stake: stakes[bet], Returned: settle(bet, stakes[bet])})
	}
	return settled
}

// StakesOf returns the stakes of bets that were settled.
func StakesOf(settled []game.SettledBet) (Stakes, error) {
	stakes := Stakes{}
	for _, each := range settled {
		bet, err := baccarat.ParseBet(each.Bet)
		if err != nil {
			return nil, err
		}
		stakes[bet] = each.Stake
	}
	return stakes, nil
}

// Take adds settled bets to an outcome's turnover, with their returns from a full shoe.
func Take(outcome *game.Outcome, settled []game.SettledBet, returns map[baccarat.Bet]float64) {
	for _, each := range settled {
		bet, _ := baccarat.ParseBet(each.Bet) // It was settled under this name.
		outcome.Take(each, returns[bet])
	}
}
