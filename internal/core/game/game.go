// Package game is the contract between a game and the table that runs it.
//
// A game is a state machine without I/O, clock or goroutines. Its author writes a [Definition], and [Define] turns that into a
// [Game]. The table takes each command through three steps:
//
//	event   := state.Decide(command, env)   draws and reads what the move needs; changes nothing
//	outcome := state.Outcome(step)          checks the rules, and states the money and the records; changes nothing
//	state.Apply(step)                       changes the state, once the ledger has accepted the money
//
// Either of the first two can refuse the command. Recovery repeats the last step for each event in the journal, and the audit
// repeats the last two. Neither decides anything again.
package game

import (
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

// Game is one kind of game, as the rest of the program sees it.
type Game struct {
	// Name is the value of a table's "game" setting.
	Name string
	// RulesVersion is the latest version of the rules.
	RulesVersion int
	// Private gives every player a state of their own, in which no move is ever due. The table has one more state, whose
	// [Place] has no player. That one holds the pause, and is what the lobby, onlookers and staff see.
	Private bool
	// Moves are what players and staff can send. TableMoves can be sent only from inside the program, by [TheTable].
	Moves, TableMoves []MoveType
	Events            []EventType
	// Shapes has a value of each type that the game shows, from which the API's description is made.
	Shapes Shapes
	// Settings returns a pointer to the default settings, which a settings file is then read into.
	Settings func() Settings
	// New returns a pointer to the state before any event. Its JSON is the snapshot.
	New     func(Place) State
	Proof   Proof
	Watched Watched
	// Story is [Record.Story] for a stored record.
	Story func(record []byte) ([]Moment, error)

	// Contributions reads a round's stored terms, and returns how its results have fed a pool. It is nil for a game without one.
	Contributions func(terms []byte) (Contribution, error)

	// ShoeMove returns the move for a signal from a card-reading shoe. It is nil for a game that cannot have one.
	ShoeMove func(shoereader.Signal) Move

	readers []reader
}

// Contribution returns what the house has put into a pool for one player's bets in a round. The amount is in the player's currency,
// and counts [ledger.PartsPerCent] to the hundredth.
type Contribution func(d ledger.Denomination, bets []SettledBet, isVoid bool) turnover.Total

// Proof is how a game's draws are checked once their seed has been disclosed.
type Proof struct {
	// Shown returns the cards or dice in a round's record that came from the seed, or nil if there are none.
	Shown func(record []byte) (any, error)
	// Check compares rounds with what the seed draws. The terms are those in the disclosure, and start with the game's name.
	// It returns what it has checked, such as "412 cards", or the first [fair.Difference].
	Check func(terms string, draws *fair.Draws, rounds []fair.ShownRound) (string, error)
}

// Shapes are the types of the documents that a game shows. Those that it never shows are nil, but there is always a View.
type Shapes struct {
	Rules, LobbySummary, View, PlayerView, Record, Terms, Detail, Shown any
}

// Place is where a state is played: at a table and, in a private game, by one player.
type Place struct {
	Table  string
	Player ledger.PlayerID
}
