package game

import (
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// Outcome is what a step means outside the game: the money that moves, and what history and the reports keep.
type Outcome struct {
	// Movements is filled by [Outcome.Stake], [Outcome.Settle] and the like.
	Movements []ledger.Movement
	// Restakes is set by a step that puts a win at risk again without moving money. Player protection can refuse it.
	Restakes bool
	// Players are those whose own view changes, besides the sender and those whom Movements or Ended name.
	Players []ledger.PlayerID
	// Ended is set by the step that ends a round.
	Ended *EndedRound
	// Disclosure is set by the step that spends a seed. Anyone can then look it up by its commitment.
	Disclosure Disclosure
	// Prize is set by the step that pays a jackpot.
	Prize Prize
	// Correction is set by the step that amends a round which was paid.
	Correction *Correction
	// Incident is set by a step that belongs in the staff's log.
	Incident Incident
	// Turnover has what the step adds to the reports.
	Turnover turnover.Taken
	// Readings is what the step found in the pools that it shares with other tables. The audit checks that the readings of all
	// tables fit together.
	Readings map[ledger.Account]money.Amount
}

// Disclosure publishes a seed that is no longer in use, and names the rounds that it was used for.
type Disclosure struct {
	Text       string
	PlayerSeed string
	// LastRound is below FirstRound if there were none.
	FirstRound, LastRound int64
}

// Incident is something out of the ordinary, such as a void. The log adds who caused it and when.
type Incident struct {
	Sums

	// Kind is the command's type.
	Kind   string
	Round  int64
	Reason string
}

// Sums is the money of a correction, in the base currency.
type Sums struct {
	Paid  money.Amount `json:"paid,omitempty" doc:"To players."`
	Taken money.Amount `json:"taken,omitempty" doc:"From players' balances."`
	Debts money.Amount `json:"debts,omitempty" doc:"What their balances did not cover."`
}

// Prize is a jackpot that was won.
type Prize struct {
	Player ledger.PlayerID
	Level  string
	// Amount is in the player's currency, and Value is what it has cost the pool.
	Amount, Value money.Amount
}

// EndedRound is what history keeps of a round. It holds nothing that was not shown.
type EndedRound struct {
	Round int64
	Void  bool
	// Record is the cards or dice and their times.
	Record any
	// Terms is the rules version, odds and limits. It seldom changes, and is stored once for all rounds that share it.
	Terms   any
	Results []Result
}

// Result is one player's part in a round.
type Result struct {
	ledger.Purse
	Bets []SettledBet
	// Detail is whatever else a dispute needs, such as the player's actions with their times.
	Detail any
}

// These stand where a bet's name would, for what a pool has paid.
const (
	JackpotLine = "jackpot"
	BonusLine   = "bonus"
)

// IsReservedBetName reports whether history and the reports use a name for something other than a bet.
func IsReservedBetName(name string) bool {
	lines := []string{JackpotLine, BonusLine, turnover.CorrectionLine, turnover.DebtLine, Goodwill, WriteOff, Collection, Unpaid}
	return slices.Contains(lines, name)
}

// SettledBet is a stake and what came back for it, the stake included.
type SettledBet struct {
	Bet      string       `json:"bet"`
	Stake    money.Amount `json:"stake"`
	Returned money.Amount `json:"returned" doc:"What went back to the player, stake included."`
}

// Log puts the step into the staff's log. The kind is the name of its command.
func (o *Outcome) Log(kind string, round int64, reason string) {
	o.Incident = Incident{Kind: kind, Round: round, Reason: reason}
}

// Totals returns the sums of the stakes and of what came back.
func Totals(bets []SettledBet) (staked, returned money.Amount) {
	for _, bet := range bets {
		staked += bet.Stake
		returned += bet.Returned
	}
	return staked, returned
}

// Staked returns what the step takes from a player as new stakes.
func (o *Outcome) Staked(player ledger.PlayerID) (sum money.Amount) {
	for _, movement := range o.Movements {
		isStake := movement.Kind == ledger.Staked || movement.Kind == ledger.DecidedAtOnce
		if isStake && movement.Player == player {
			sum += movement.Amount
		}
	}
	return sum
}

// Refunded returns what the step gives a player back of their undecided stakes.
func (o *Outcome) Refunded(player ledger.PlayerID) (sum money.Amount) {
	for _, movement := range o.Movements {
		if movement.Kind == ledger.Refunded && movement.Player == player {
			sum += movement.Amount
		}
	}
	return sum
}

// Concerns returns the players who must be told of a step that sender caused. It can name a player more than once.
func (o *Outcome) Concerns(sender Sender) []ledger.PlayerID {
	players := slices.Clone(o.Players)
	if player, isPlayer := sender.Player(); isPlayer {
		players = append(players, player)
	}
	for _, movement := range o.Movements {
		if movement.Player != 0 {
			players = append(players, movement.Player)
		}
	}
	if o.Ended != nil {
		for _, result := range o.Ended.Results {
			players = append(players, result.Player)
		}
	}
	return players
}
