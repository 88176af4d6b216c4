// Package game is the contract between a game and the table that runs it.
//
// A game is a state machine without I/O, clock or goroutines. One command takes it through three steps:
//
//	event   := state.Decide(command, env)   may refuse; changes nothing
//	outcome := state.Outcome(step)          the money and the records; changes nothing
//	state.Apply(step)                       only once the ledger has taken the transfers
//
// Recovery repeats the last step from the journal, and the audit the last two. Neither decides anything again.
package game

import (
	"io"
	"time"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Game is one kind of game.
type Game struct {
	// Name is the value of a table's "game" setting.
	Name string
	// Private gives every player a state of their own, which has nothing [State.Due]. One more, with no player in its
	// [Place], is configured when the table opens and is what the lobby, onlookers and staff see.
	Private bool
	Moves   []MoveType
	Events  []EventType
	// Shapes holds a zero value of each type that the game shows, for the API's description.
	Shapes Shapes
	// Settings returns a pointer to the default settings, for a settings file to be read into.
	Settings func() Settings
	// New returns a pointer to the state before any event. Its JSON is the snapshot.
	New   func(Place) State
	Proof Proof
	// Story tells a round's record step by step, for the back office.
	Story func(record []byte) ([]Moment, error)
}

// Moment is one step of a round. Its time is zero where the record has none.
type Moment struct {
	At   time.Time
	Text string
}

// Proof is how a game's draws are checked once their seed is disclosed.
type Proof struct {
	// Shown returns what a round's record has of the seed's draws, or nil if it has none.
	Shown func(record []byte) (any, error)
	// Check compares rounds with the draws, under the disclosure's terms, which start with the game's name.
	// It returns what it has checked, such as "412 cards", or the first [fair.Difference].
	Check func(terms string, draws *fair.Draws, rounds []fair.ShownRound) (string, error)
}

// Shapes are the types of the documents that a game shows. One that it never shows is nil, but there is always a View.
type Shapes struct {
	Rules, LobbySummary, View, PlayerView, Record, Terms, Detail, Shown any
}

// Place is where a state is played: at a table, and in a private game by one player.
type Place struct {
	Table  string
	Player ledger.PlayerID
}

// Move is a command's own fields: a value of one of the game's [MoveType]s, or [Configure].
type Move any

// Event is a fact for the journal: a value of one of the game's [EventType]s. It may hold secrets.
type Event any

// Configure is the move with which the table hands [Setup.Config] to a state that it has just loaded.
// Settings thus reach the journal, which can be replayed without the settings file.
type Configure struct{ Config any }

// Restore is the move with which the table tells a state how many backups its database descends from. A state that has
// noted another number must void what is in play, and give up every seed, since the original has dealt on from them.
// The table sends it before [Configure], again and again until nothing comes of it.
type Restore struct{ Restores int }

// Unchanged is what [State.Decide] returns for a [Configure] or a [Restore] that changes nothing.
func Unchanged() (Event, error) { return nil, nil } //nolint:nilnil // No event is the answer, not a failure.

// RestoreReason is that of a void by [Restore].
const RestoreReason = "The server was restored from a backup."

// Command is a move and who sent it. The table has checked the sender's role and the round.
type Command struct {
	Sender Sender
	Move   Move
}

// Needs is what must be read from the store before a command can be decided.
type Needs struct {
	// Accounts are those that the command may read or move, besides the sender's and the table's house and stakes.
	// They are asked for before the earlier commands of the batch have run, whose senders are added in any case.
	Accounts []ledger.Account
	// LastBets asks for [Env.LastBets].
	LastBets bool

	// Round is the id of a round of this state's that has ended. It asks for [Env.Past], and for [AccountsOf] its players.
	// Only a move that is [MoveType.First] can ask.
	Round string
	// Player is someone whom the command names, and who must exist. It asks for [AccountsOf] them.
	Player ledger.PlayerID
}

// Env is all that a decision may know of the world.
type Env struct {
	Now     time.Time
	Random  io.Reader
	Balance func(ledger.Account) money.Amount
	// LastBets is what the sender held in the last round that they played here.
	LastBets []SettledBet
	// Nickname is the sender's, for a game that shows who sits where.
	Nickname string
	Past     *PastRound
	// Paused is the table's status, which a private state does not have itself.
	Paused bool
}

// Step is an event, with when it happened and who caused it.
type Step struct {
	At    time.Time
	By    Sender
	Event Event
}

// Status is what every game tells its table.
type Status struct {
	// Round counts up, and repeats only after a restore.
	Round int64
	// Phase is "betting" while bets are taken. The other names are the game's own.
	Phase    string
	ClosesAt time.Time
	// Automatic says who finishes the round in play, and Dealer names the person who holds the table.
	Automatic bool
	Dealer    string
	Floor     FloorStatus
	// Stakes is this state's part of the table's stakes account.
	Stakes money.Amount
	// Busy is true while players are owed something, so that the table must not be dropped.
	Busy bool
}

// Due is a move that the table sends once a wait is over. The zero value means that there is none.
//
// A game gives the wait's start and length, and not just its end, so that the table can keep to the length when the system's
// clock is set back.
type Due struct {
	Move  Move
	Since time.Time
	Wait  time.Duration
}

// At returns when the wait ends.
func (d Due) At() time.Time { return d.Since.Add(d.Wait) }

// State is a game in progress. A view lists what may be seen: it is a type of its own, never the state itself.
type State interface {
	Needs(Command) Needs
	// Decide returns what the command makes happen, or a refusal. Only [Configure] and [Restore] may give [Unchanged].
	Decide(Command, Env) (Event, error)
	// Outcome fails only for a step that cannot follow from this state, which means a bug or a damaged journal.
	Outcome(Step) (Outcome, error)
	Apply(Step)
	// Due returns the move that the table itself must send next.
	Due() Due

	Status() Status
	// Exposure returns the most that the house can lose on the stakes in play, with those that an event adds. It can be nil.
	Exposure(Event) money.Amount
	// Rules is what players are told: the odds, limits and returns that a bet placed now would get.
	Rules() any
	// LobbySummary is what the lobby shows.
	LobbySummary() any
	// View is what everyone at the table sees. It must be a struct that omits no field: updates carry those that changed.
	View() any
	// PlayerView is what one player sees besides.
	PlayerView(ledger.PlayerID) any
}

// Counter is a state whose odds change as it is played.
type Counter interface {
	// Edges returns the house's edge on each bet in the next round, from what has been shown. Players never get it.
	Edges() []Edge
}

// Edge is the share of a stake that the house keeps on average. It is negative where the bet favours the player.
type Edge struct {
	Bet    string  `json:"bet"`
	Edge   float64 `json:"edge"`
	Closed bool    `json:"closed" doc:"For the rest of the shoe, because it has favoured the player."`
}

// List returns a copy of items for a view or a record. It is never nil, which keeps null out of the API's lists.
func List[Item any](items []Item) []Item { return append([]Item{}, items...) }
