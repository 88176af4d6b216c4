package betting

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Settlement says what comes back for a stake, the stake included.
type Settlement[B Bet[B]] func(bet B, stake money.Amount) money.Amount

// StakeBack returns the settlement of a void.
func StakeBack[B Bet[B]]() Settlement[B] {
	return func(_ B, stake money.Amount) money.Amount { return stake }
}

// In returns the settlement that rounds each return down to a denomination's whole coins.
func (settle Settlement[B]) In(d ledger.Denomination) Settlement[B] {
	if !d.IsWhole {
		return settle
	}
	return func(bet B, stake money.Amount) money.Amount { return d.Floor(settle(bet, stake)) }
}

// All settles each of the stakes.
func (settle Settlement[B]) All(stakes Stakes[B]) []game.SettledBet {
	return settle.each(stakes, func(B, game.SettledBet) {})
}

// Take settles each of the stakes in whole coins, and adds it to the outcome's turnover with its bet's exact RTP.
func (settle Settlement[B]) Take(outcome *game.Outcome, d ledger.Denomination, stakes Stakes[B], rtps map[B]float64) []game.SettledBet {
	return settle.In(d).each(stakes, func(bet B, settled game.SettledBet) { outcome.Take(d, settled, rtps[bet]) })
}

func (settle Settlement[B]) each(stakes Stakes[B], visit func(B, game.SettledBet)) []game.SettledBet {
	all := make([]game.SettledBet, 0, len(stakes))
	for _, bet := range stakes.Bets() {
		settled := game.SettledBet{Bet: bet.String(), Stake: stakes[bet], Returned: settle(bet, stakes[bet])}
		visit(bet, settled)
		all = append(all, settled)
	}
	return all
}

// SettleAll states in the outcome that every stake on the table is decided, and returns the round's results. A player who has
// taken everything back gets a result without bets, because that too can be disputed.
func (s *Slips[B]) SettleAll(outcome *game.Outcome, settle Settlement[B], rtps map[B]float64) (results []game.Result) {
	for _, player := range s.Bettors() {
		slip := s.ByPlayer[player]
		bets := settle.Take(outcome, slip.Denomination, slip.Held, rtps)
		staked, returned := game.Totals(bets)
		outcome.Settle(s.PurseOf(player), staked, returned)
		results = append(results, game.Result{Purse: s.PurseOf(player), Bets: bets, Detail: slip.Detail()})
	}
	return results
}

// RefundAll states in the outcome that every stake on the table goes back, and returns the round's results.
func (s *Slips[B]) RefundAll(outcome *game.Outcome) (results []game.Result) {
	for _, player := range s.Bettors() {
		slip := s.ByPlayer[player]
		outcome.Refund(s.PurseOf(player), slip.Held.Sum())
		results = append(results, game.Result{Purse: s.PurseOf(player), Bets: StakeBack[B]().All(slip.Held), Detail: slip.Detail()})
	}
	return results
}
