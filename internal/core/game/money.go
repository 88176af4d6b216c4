package game

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// These methods are all that a game can say about money. Package ledger books what they state.

// Stake puts a player's money on the table.
func (o *Outcome) Stake(player ledger.PlayerID, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Staked, Player: player, Amount: amount})
}

// Refund gives a player back a stake that was never decided.
func (o *Outcome) Refund(player ledger.PlayerID, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Refunded, Player: player, Amount: amount})
}

// Settle takes a stake off the table and pays what comes back for it, the stake included. For a lost stake, returned is 0.
// For a win that leaves its stake on the table, stake is 0.
func (o *Outcome) Settle(player ledger.PlayerID, stake, returned money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Decided, Player: player, Amount: stake})
	o.move(ledger.Movement{Kind: ledger.Returned, Player: player, Amount: returned})
}

// StakeAndSettle is for a game that decides a stake in the step that places it, so that it never lies on the table.
func (o *Outcome) StakeAndSettle(player ledger.PlayerID, stake, returned money.Amount) {
	o.move(ledger.Movement{Kind: ledger.DecidedAtOnce, Player: player, Amount: stake})
	o.move(ledger.Movement{Kind: ledger.Returned, Player: player, Amount: returned})
}

// FeedPool has the house contribute to a pool. A negative amount takes a contribution back.
func (o *Outcome) FeedPool(pool ledger.Account, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Contributed, Pool: pool, Amount: amount})
}

// FundPool has the house give a pool its starting value, or a part of it.
func (o *Outcome) FundPool(pool ledger.Account, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.Funded, Pool: pool, Amount: amount})
}

// Carry changes what a [ledger.Fraction] account holds, up or down.
func (o *Outcome) Carry(fraction ledger.Account, parts int64) {
	o.move(ledger.Movement{Kind: ledger.Carried, Pool: fraction, Amount: money.Amount(parts)})
}

// PayBonus pays a player from a pool.
func (o *Outcome) PayBonus(pool ledger.Account, player ledger.PlayerID, amount money.Amount) {
	o.move(ledger.Movement{Kind: ledger.BonusPaid, Pool: pool, Player: player, Amount: amount})
}

// PayJackpot pays a prize from a pool, and adds it to the public list of jackpots that were won.
func (o *Outcome) PayJackpot(pool ledger.Account, prize Prize) {
	o.Prize = prize
	o.move(ledger.Movement{Kind: ledger.JackpotPaid, Pool: pool, Player: prize.Player, Amount: prize.Amount})
}

func (o *Outcome) move(movement ledger.Movement) {
	if movement.Amount != 0 {
		o.Movements = append(o.Movements, movement)
	}
}
