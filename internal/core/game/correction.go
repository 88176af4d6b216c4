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
	Kind       string          `json:"kind,omitempty" enum:"goodwill,write-off,collect-debt,unpaid" doc:"Missing if the round was wrong."`

	Denomination ledger.Denomination `json:"denomination,omitzero" doc:"Missing for the base currency with two decimals."`
}

// Purse returns the player and the denomination.
func (c Change) Purse() ledger.Purse {
	return ledger.Purse{Player: c.Player, Denomination: c.Denomination}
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

// PurseOf returns a player with the denomination that they had in the past round. Someone who had no bet in it gets today's.
func (env Env) PurseOf(player ledger.PlayerID) ledger.Purse {
	for _, result := range env.Past.Results {
		if result.Player == player && len(result.Bets) > 0 {
			return result.Purse
		}
	}
	return ledger.Purse{Player: player, Denomination: env.DenominationOf(player)}
}

// AdmitRemedy refuses an amount that staff want to pay a player or take from them, unless it is whole coins within the largest limit.
// The sentence of the refusal has a %s for the least amount, and one for the most.
func AdmitRemedy(d ledger.Denomination, amount money.Amount, sentence string) error {
	if most := d.Scale(LargestLimit); amount <= 0 || amount > most {
		return refusal.Invalid("bad_amount", sentence, d.Coin(), most)
	}
	return d.AdmitCoins(amount)
}

// Change returns how a difference is booked. What a player's balance cannot give back becomes a debt, and what a player is due
// first pays off their debt.
func (env Env) Change(purse ledger.Purse, difference money.Amount) Change {
	player := purse.Player
	change := Change{Player: player, Denomination: purse.Denomination, Difference: difference}
	switch {
	case difference < 0 && env.HasWallet != nil && env.HasWallet(player):
		// Only the wallet knows what it can give. What it refuses becomes a debt then: see [LeaveOwing].
	case difference < 0:
		change.OnDebt = min(difference+env.Balance(ledger.Player(player)), 0)
	default:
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
		o.moveFor(change.Purse(), ledger.BalanceCorrected, change.Difference-change.OnDebt)
		o.moveFor(change.Purse(), ledger.DebtCorrected, change.OnDebt)
		d := change.Denomination
		o.TakePayout(d, line, change.Difference)
		o.TakePayout(d, turnover.DebtLine, -change.OnDebt)
		newDebt := max(-change.OnDebt, 0)
		o.Incident.Paid += d.Value(max(change.Difference, 0))
		o.Incident.Taken += d.Value(max(-change.Difference, 0) - newDebt)
		o.Incident.Debts += d.Cost(newDebt)
	}
}

// The refusals of a correction.
var (
	ErrAutomaticResult = refusal.Conflict("automatic_result", "Only what a person has entered can be corrected.")
	ErrRoundVoid       = refusal.Conflict("round_void", "That round was voided.")
	ErrWhichRound      = refusal.Invalid("malformed", `The command needs "of", the id of a round that has ended.`)
)
