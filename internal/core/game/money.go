package game

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// These methods are all that a game can say about money. Package ledger books what they state.

// Stake puts a player's money on the table.
func (o *Outcome) Stake(purse ledger.Purse, amount money.Amount) {
	o.moveFor(purse, ledger.Staked, amount)
}

// Refund gives a player back a stake that was never decided.
func (o *Outcome) Refund(purse ledger.Purse, amount money.Amount) {
	o.moveFor(purse, ledger.Refunded, amount)
}

// Settle takes a stake off the table and pays what comes back for it, the stake included. For a lost stake, returned is 0.
// For a win that leaves its stake on the table, stake is 0.
func (o *Outcome) Settle(purse ledger.Purse, stake, returned money.Amount) {
	o.moveFor(purse, ledger.Decided, stake)
	o.moveFor(purse, ledger.Returned, returned)
}

// StakeAndSettle is for a game that decides a stake in the step that places it, so that it never lies on the table.
func (o *Outcome) StakeAndSettle(purse ledger.Purse, stake, returned money.Amount) {
	o.moveFor(purse, ledger.DecidedAtOnce, stake)
	o.moveFor(purse, ledger.Returned, returned)
}

// FeedPool has the house contribute to a pool, for stakes of a denomination. The value is in the base currency, and a negative one
// takes a contribution back. Contributions for stakes in the base currency that follow each other are booked as one.
func (o *Outcome) FeedPool(pool ledger.Account, from ledger.Denomination, value money.Amount) {
	if len(o.Movements) > 0 {
		last := &o.Movements[len(o.Movements)-1]
		if last.Kind == ledger.Contributed && last.Pool == pool && last.Denomination == from && from.Currency.IsBase() {
			last.Amount += value
			return
		}
	}
	o.move(ledger.Movement{Kind: ledger.Contributed, Pool: pool, Denomination: from, Amount: value})
}

// FundPool has the house give a pool its starting value, or a part of it.
func (o *Outcome) FundPool(pool ledger.Account, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Funded, Pool: pool, Amount: amount})
}

// CorrectPool has the house put money into a pool by hand, or take it out if the amount is negative.
func (o *Outcome) CorrectPool(pool ledger.Account, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.PoolCorrected, Pool: pool, Amount: amount})
}

// Carry changes what a [ledger.Fraction] account holds, up or down.
func (o *Outcome) Carry(fraction ledger.Account, parts int64) {
	o.move(ledger.Movement{Kind: ledger.Carried, Pool: fraction, Amount: money.Amount(parts)})
}

// PayBonus pays a player an amount in their currency from a pool. The pool gives up the amount's [ledger.Denomination.Cost].
func (o *Outcome) PayBonus(pool ledger.Account, purse ledger.Purse, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.BonusPaid, Pool: pool, Player: purse.Player, Denomination: purse.Denomination, Amount: amount})
}

// PayJackpot is like [Outcome.PayBonus], and adds the prize to the public list of jackpots that were won.
func (o *Outcome) PayJackpot(pool ledger.Account, purse ledger.Purse, level string, amount money.Amount) {
	o.Prize = Prize{Player: purse.Player, Level: level, Amount: amount, Value: purse.Cost(amount)}
	o.move(ledger.Movement{Kind: ledger.JackpotPaid, Pool: pool, Player: purse.Player, Denomination: purse.Denomination, Amount: amount})
}

func (o *Outcome) moveFor(purse ledger.Purse, kind ledger.MovementKind, amount money.Amount) {
	o.move(ledger.Movement{Kind: kind, Player: purse.Player, Denomination: purse.Denomination, Amount: amount})
}

func (o *Outcome) move(movement ledger.Movement) {
	if movement.Amount != 0 {
		o.Movements = append(o.Movements, movement)
	}
}
