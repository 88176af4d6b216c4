package odds

import "github.com/sabot-games/sabot/money"

// Staking is a [Model] that can play the same stakes round after round, for `sabot simulate --bankroll`.
type Staking interface {
	// Staked checks the stakes, which are given by the names of their bets. It ignores the table's limits.
	Staked(stakes map[string]money.Amount) (FixedStakes, error)
}

// FixedStakes is some stakes at one table.
type FixedStakes struct {
	// NewBettor returns someone who plays them. The same seed must always give the same rounds.
	NewBettor func(Seed) Bettor
	// LargestWin is the most that they can win in one round.
	LargestWin money.Amount
	// Note is an optional sentence about what the simulation assumes.
	Note string
}

// Bettor places the same stakes before every round, unless they still stand from an earlier one.
type Bettor interface {
	// StartSession takes down any stakes that stand.
	StartSession()
	// Demands returns what the next round asks of each side.
	Demands() Demands
	// Play plays a round, and returns what the player has won or lost in it. A stake that still stands is neither.
	Play() money.Amount
}

// Demands is the money that each side needs to play a round.
type Demands struct {
	// Stakes is all that the player has on the table, and Exposure is the most that the house can lose.
	Stakes, Exposure money.Amount
}
