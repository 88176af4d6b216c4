package game

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// State is a game in progress, as its table sees it.
type State interface {
	// Needs says what must be read from the database before the command can be decided.
	Needs(Command) Needs
	// Decide returns the event that the command leads to, or a refusal. For a [Configure] or a [Restore] that changes nothing,
	// it returns neither.
	Decide(Command, Env) (Event, error)
	// Outcome returns what the step means for money and records, or a refusal if the rules do not allow it.
	Outcome(Step) (Outcome, error)
	Apply(Step)
	// Due returns the move that the table itself must make next.
	Due() Due

	Status() Status
	// Exposure returns the most that the house can lose on the stakes in play, together with any that the event would add.
	// It is in the base currency. The event can be nil.
	Exposure(Event) money.Amount
	// Held returns what one player has on the table, in their own currency.
	Held(ledger.PlayerID) money.Amount
	Pinner
	Debtor
	Seating

	Views
}

// Seating is a game that shows who sits where. Nothing can be erased from a journal, so no event or snapshot has a nickname. The
// table looks the nicknames up, and hands them to the state before it asks for the view.
type Seating interface {
	Seated() []ledger.PlayerID
	// NameSeats must keep the nicknames in fields that JSON leaves out.
	NameSeats(nicknameOf func(ledger.PlayerID) string)
}

// Views are what a state shows. Each returns a type of its own that lists what may be seen, and never a part of the state.
type Views interface {
	// Rules is what players are told: the odds, limits and RTP that a bet placed now would get. The table notices new rules by
	// comparing each result with the one before. So a game must never change a map or slice after Rules has returned it.
	Rules() any
	// LobbySummary is what the lobby shows.
	LobbySummary() any
	// View is what everyone at the table sees. It must be a struct that never omits a field, because an update lists only
	// the fields that have changed.
	View() any
	// PlayerView is what one player sees besides.
	PlayerView(ledger.PlayerID) any
}

// Betting is the phase in which a table takes bets. Each game names its other phases itself.
const Betting = "betting"

// Status is what every game tells its table.
type Status struct {
	// Round counts up. A number is used twice only after a restore.
	Round int64
	Phase string
	// InPlay is true from the opening of a round until it is paid or voided.
	InPlay bool
	// GoesOn is true between two rounds that belong together, such as the throws of a series. A closing table plays those too.
	GoesOn bool
	// Automatic is true if the table deals by itself. Otherwise Patience is how long the dealer can do nothing before the
	// players are told that the dealer is away.
	Automatic bool
	Patience  time.Duration
	// Stakes is the money that lies on the table.
	Stakes ledger.Mixed
	// Busy is true while players are owed something, so that a closing table is not closed yet.
	Busy bool

	// ClosesAt is when betting closes. Dealer names the person who holds the table.
	ClosesAt time.Time
	Dealer   string
	Floor    FloorStatus
}

// IsUnderWay reports whether play has begun that must be finished under the settings that it began with.
func (s Status) IsUnderWay() bool { return s.InPlay || s.GoesOn }

// Due is a move that the table makes once a wait is over. The zero value means that there is none.
//
// A game gives the start and the length of the wait, and not just its end, so that the table can keep to the length when the
// system's clock is set back.
type Due struct {
	Move  Move
	Since time.Time
	Wait  time.Duration
}

// At returns when the wait ends.
func (d Due) At() time.Time { return d.Since.Add(d.Wait) }

// Counter is a state whose odds change as it is played, as they do when cards leave a shoe.
type Counter interface {
	// Edges returns the house edge of each bet in the next round, from the cards that have been shown. Only staff see it.
	Edges() []Edge
}

// Edge is the share of a stake that the house keeps on average. It is negative if the bet favours the player.
type Edge struct {
	Bet    string  `json:"bet"`
	Edge   float64 `json:"edge"`
	Closed bool    `json:"closed" doc:"For the rest of the shoe: it is past its last round, or has favoured the player."`
}

// List returns a copy of items for a view or a record. The copy is never nil, which keeps null out of the API's lists.
func List[Item any](items []Item) []Item { return append([]Item{}, items...) }
