package game

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// Take adds a decided bet to the outcome, with its exact return.
func (o *Outcome) Take(d ledger.Denomination, bet SettledBet, exactReturn float64) {
	sums := turnover.OfBet(bet.Stake, bet.Returned)
	sums.Expected = turnover.Expected(bet.Stake, exactReturn)
	o.addTurnover(d, bet.Bet, sums)
}

// TakeStanding adds the win of a stake that stays on the table, with its exact return per decision.
func (o *Outcome) TakeStanding(d ledger.Denomination, bet string, stake, winnings money.Amount, exactReturn float64) {
	o.addTurnover(d, bet, turnover.Sums{
		Payouts:        turnover.TotalOf(winnings),
		DecidedStakes:  turnover.TotalOf(stake),
		DecidedPayouts: turnover.TotalOf(stake + winnings),
		Expected:       turnover.Expected(stake, exactReturn),
	})
}

// TakePayout adds money that is no part of a bet's exact return, such as a jackpot, as a line of its own.
func (o *Outcome) TakePayout(d ledger.Denomination, line string, amount money.Amount) {
	if amount != 0 {
		o.addTurnover(d, line, turnover.Sums{Payouts: turnover.TotalOf(amount)})
	}
}

func (o *Outcome) addTurnover(d ledger.Denomination, line string, sums turnover.Sums) {
	if o.Turnover == nil {
		o.Turnover = turnover.Taken{}
	}
	o.Turnover.Add(d, line, sums)
}
