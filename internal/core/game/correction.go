package game

import (
	"encoding/json"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// PastRound is a round that has ended, as a command that corrects it finds it.
type PastRound struct {
	Number int64
	// Void and Record include any earlier correction.
	Void          bool
	Record, Terms json.RawMessage
	// Results are the bets as they were first paid, without their details.
	Results []Result
}

// Correction amends a round that was paid. The round itself stays in history as it was.
type Correction struct {
	Round  int64
	Reason string
	Void   bool
	// Record is the round's record as it should have been, or nil if only money changes.
	Record  any
	Changes []Change
}

// Change is one player's part in a correction.
type Change struct {
	Player     ledger.PlayerID `json:"player_id"`
	Bets       []SettledBet    `json:"bets,omitempty" doc:"The bets as they are now settled."`
	Difference money.Amount    `json:"difference" doc:"What the player is due besides, or owes if it is negative."`
	OnDebt     money.Amount    `json:"on_debt" doc:"The part of that which was booked as a debt, or paid one off."`
	Kind       string          `json:"kind,omitempty" enum:"goodwill,write-off,collect-debt" doc:"Missing if the round itself was wrong."`
}

// AccountsOf returns the accounts that a correction needs for a player.
func AccountsOf(player ledger.PlayerID) []ledger.Account {
	return []ledger.Account{ledger.Player(player), ledger.Debt(player)}
}

// ReadPast starts a correction. It checks the reason and returns it as it is logged, and decodes the past round's record and,
// if terms is not nil, its terms.
func (env Env) ReadPast(reason string, record, terms any) (string, error) {
	reason, err := Reason(reason)
	switch {
	case err != nil:
		return "", err
	case env.Past == nil:
		return "", ErrWhichRound
	case terms != nil:
		err = json.Unmarshal(env.Past.Terms, terms)
	}
	return reason, errors.Join(err, json.Unmarshal(env.Past.Record, record))
}

// Change returns how a difference is booked. What a player's balance cannot give back becomes a debt, and what a player is due
// first pays off their debt.
func (env Env) Change(player ledger.PlayerID, difference money.Amount) Change {
	change := Change{Player: player, Difference: difference}
	if difference < 0 {
		change.OnDebt = min(difference+env.Balance(ledger.Player(player)), 0)
	} else {
		change.OnDebt = min(difference, -env.Balance(ledger.Debt(player)))
	}
	return change
}

// Correct pays a correction's differences, and logs it under the name of its command.
func (o *Outcome) Correct(command string, correction Correction) {
	o.correctInLine(command, turnover.CorrectionLine, correction)
}

// correctInLine is [Outcome.Correct] with another line of the reports.
func (o *Outcome) correctInLine(command, line string, correction Correction) {
	o.Correction = &correction
	o.Log(command, correction.Round, correction.Reason)
	for _, change := range correction.Changes {
		o.Players = append(o.Players, change.Player)
		o.move(ledger.Movement{Kind: ledger.BalanceCorrected, Player: change.Player, Amount: change.Difference - change.OnDebt})
		o.move(ledger.Movement{Kind: ledger.DebtCorrected, Player: change.Player, Amount: change.OnDebt})
		o.TakePayout(line, change.Difference)
		o.TakePayout(turnover.DebtLine, -change.OnDebt)

		newDebt := max(-change.OnDebt, 0)
		o.Incident.Paid += max(change.Difference, 0)
		o.Incident.Taken += max(-change.Difference, 0) - newDebt
		o.Incident.Debts += newDebt
	}
}

// The refusals of a correction.
var (
	ErrAutomaticResult = refusal.Conflict("automatic_result", "Only what a person has entered can be corrected.")
	ErrRoundVoid       = refusal.Conflict("round_void", "That round was voided.")
	ErrWhichRound      = refusal.Invalid("malformed", `The command needs "of", the id of a round that has ended.`)
)
