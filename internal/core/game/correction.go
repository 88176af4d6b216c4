package game

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// PastRound is a round that has ended, as a command that corrects it finds it.
type PastRound struct {
	Number int64
	// Void and Record are as the latest correction left them.
	Void          bool
	Record, Terms json.RawMessage
	// Results is as the round was first paid, without the details.
	Results []Result
}

// Correction amends a round that was paid. The round itself stays in history as it was.
type Correction struct {
	Round  int64
	Reason string
	Void   bool
	// Record is the round's as it should have been, or nil if only money changes.
	Record  any
	Changes []Change
}

// Change is one player's part in a correction.
type Change struct {
	Player     ledger.PlayerID `json:"player_id"`
	Bets       []SettledBet    `json:"bets,omitempty" doc:"The bets as they are now settled."`
	Difference money.Amount    `json:"difference" doc:"What the player is due besides, or owes if it is negative."`
	OnDebt     money.Amount    `json:"on_debt" doc:"The part of that which was booked as a debt, or paid one off."`
}

// AccountsOf returns the accounts that a correction needs for a player.
func AccountsOf(player ledger.PlayerID) []ledger.Account {
	return []ledger.Account{ledger.Player(player), ledger.Debt(player)}
}

// Change returns how a difference is booked: what a balance cannot give back becomes a debt, and a debt is paid off first.
func (env Env) Change(player ledger.PlayerID, difference money.Amount) Change {
	change := Change{Player: player, Difference: difference, OnDebt: min(difference, -env.Balance(ledger.Debt(player)))}
	if difference < 0 {
		change.OnDebt = min(difference+env.Balance(ledger.Player(player)), 0)
	}
	return change
}

// Outcome pays the differences, and logs the correction as a command of that kind.
func (c Correction) Outcome(kind string, house ledger.Account) Outcome {
	outcome := Outcome{Correction: &c}
	var paid, taken, debts money.Amount
	for _, change := range c.Changes {
		outcome.Players = append(outcome.Players, change.Player)
		outcome.settle(house, ledger.Player(change.Player), change.Difference-change.OnDebt)
		outcome.settle(house, ledger.Debt(change.Player), change.OnDebt)
		outcome.TakePayout(turnover.CorrectionLine, change.Difference)
		outcome.TakePayout(turnover.DebtLine, -change.OnDebt)
		paid, taken, debts = paid+max(change.Difference, 0), taken-min(change.Difference, 0), debts-min(change.OnDebt, 0)
	}
	outcome.Incident = Incident{Kind: kind, Round: c.Round, Reason: c.Reason, Sums: Sums{Paid: paid, Taken: taken - debts, Debts: debts}}
	return outcome
}

func (o *Outcome) settle(house, account ledger.Account, amount money.Amount) {
	o.Transfer(house, account, max(amount, 0), ledger.Correction)
	o.Transfer(account, house, max(-amount, 0), ledger.Correction)
}

// The refusals of a correction.
var (
	ErrAutomaticResult = refusal.Conflict("automatic_result", "Only what a person has entered can be corrected.")
	ErrRoundVoid       = refusal.Conflict("round_void", "That round was voided.")
	ErrWhichRound      = refusal.Invalid("malformed", `The command needs "of", the id of a round that has ended.`)
)
