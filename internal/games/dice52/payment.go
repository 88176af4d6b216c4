package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// ladderName is the bet's name in a line of history that has no amounts. That line tells the player that their seven has won, and is
// on the ladder unpaid.
const ladderName = "ladder"

// payment decides one stake, or pays a win that leaves its stake on the table.
type payment struct {
	ledger.Purse
	bet dice52.Bet
	// stake leaves the table, and returned goes to the player.
	stake, returned money.Amount
	// sevens is the rung that the stake is on, or 0 if it is not on the ladder.
	sevens   int
	isRefund bool
	isBonus  bool
}

func (p payment) settled() game.SettledBet {
	if p.isBonus {
		return game.SettledBet{Bet: game.BonusLine, Returned: p.returned}
	}
	return game.SettledBet{Bet: p.bet.String(), Stake: p.stake, Returned: p.returned}
}

func (s *state) needsToPay() game.Needs {
	return game.Needs{Players: s.players(), Pools: []ledger.Account{s.poolAccount()}}
}

// pay books a verdict's payments and turnover in an outcome. It does not change the state, which is the job of [state.settle].
func (s *state) pay(v verdict, outcome *game.Outcome) {
	outcome.Players = s.players()
	for _, p := range v.payments {
		switch rtp := s.Series.Rules.Returns[p.bet]; {
		case p.isRefund:
			outcome.Refund(p.Purse, p.returned)
		case p.isBonus:
			outcome.PayBonus(s.poolAccount(), p.Purse, p.returned)
			outcome.TakePayout(p.Denomination, game.BonusLine, p.returned)
		case p.bet.IsWhite() && p.stake == 0:
			outcome.Settle(p.Purse, 0, p.returned)
			outcome.TakeStanding(p.Denomination, p.bet.String(), s.held(p.Player)[p.bet], p.returned, rtp)
		default:
			outcome.Settle(p.Purse, p.stake, p.returned)
			outcome.Take(p.Denomination, p.settled(), rtp)
		}
	}
	for _, c := range v.toPool {
		outcome.FeedPool(s.poolAccount(), c.from, c.value)
	}
}

// settle applies a verdict to the state.
func (s *state) settle(v verdict) {
	for _, c := range v.toPool {
		s.Pool += c.value
	}
	for _, p := range v.payments {
		h := s.editHolding(p.Player)
		s.Round.Settled[p.Player] = append(s.Round.Settled[p.Player], p.settled())
		switch {
		case p.sevens > 0:
			h.Ladder = slices.DeleteFunc(h.Ladder, func(r rung) bool { return r.Sevens == p.sevens })
			h.Rides = h.Rides && len(h.Ladder) > 0
			s.Riding = s.Riding.Changed(p.Denomination, p.stake, 0)
		case p.isBonus:
			s.Pool -= p.Cost(p.returned)
			s.Round.Bonus = ledger.MixedOf(p.Denomination, p.returned)
		case p.stake > 0:
			s.Remove(p.Player, p.bet, p.stake)
		}
		if p.bet.IsMain() && !p.isRefund {
			h.Secured += p.returned
		}
	}
}
