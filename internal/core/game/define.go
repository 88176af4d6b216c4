package game

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/money"
)

// Definition is what the author of a game writes. S is a pointer to the game's state, and C is its config: a table's checked
// settings, in the form in which the journal stores them.
type Definition[S StateOf[C], C any] struct {
	// Name is the value of a table's "game" setting.
	Name string
	// RulesVersion starts at 1, and goes up when the same cards or dice would pay differently. The code for every older
	// version must stay, because the audit replays each round under the version that it was played by.
	RulesVersion int
	// Private gives every player a state of their own. See [Game.Private].
	Private bool
	// Settings returns a pointer to the default settings, which a settings file is then read into.
	Settings func() Settings
	// New returns the state before any event. If it is nil, that is the zero value.
	New func() S

	// Commands lists the moves that players and staff can send. Pause, resume and the remedies are added, and so are the commands for
	// handing the table over if a dealer can send any move. A move that only the table makes need not be listed.
	Commands []CommandOf[S]
	// Events lists every event under the name that the journal stores it by. A released name never changes.
	Events map[string]EventOf[S]
	// Readers read the events that an earlier release stored in another form.
	Readers []Reader[S]
	// Void returns the move that ends the round in play and refunds its stakes. The table makes it after a restore from a
	// backup. It is nil for a game that never holds a stake.
	Void func(reason string) MoveOf[S]
	// ShoeMove returns the move for a signal from a card-reading shoe. Its event must be an [Aside]. It is nil for a game that
	// cannot have such a shoe.
	ShoeMove func(shoereader.Signal) EventOf[S]
	// Pools are accounts that are read for every move, such as the jackpot's.
	Pools []ledger.Account

	// Record, Terms and Detail are zero values of the documents that an [EndedRound] holds. Terms and Detail are nil only if
	// the game never stores them.
	Record        Record
	Terms, Detail any
	// Contributions is [Game.Contributions]. It is nil for a game without a pool.
	Contributions func(terms []byte) (Contribution, error)

	// Watched lets the search for risks follow the game, and gives it a report by pay table.
	Watched Watched
	// Proof lets anyone check the game's draws, and Shown is a zero value of what [Proof.Shown] returns. Both are optional.
	Proof Proof
	Shown any
}

// StateOf is a game in progress: a pointer to a struct that embeds [Base]. Its JSON is the snapshot, so whatever must
// survive a restart is in an exported field.
type StateOf[C any] interface {
	base() *Base[C]

	// Status leaves ClosesAt, Dealer and Floor empty. They are filled in for it.
	Status() Status
	// Due returns the move that closes betting, or the next move of an automatic dealer. It need not care about a pause.
	Due() Due
	// Exposure is as for [State].
	Exposure(Event) money.Amount

	Views
}

// MoveOf is a move in the game whose state is S.
type MoveOf[S any] interface {
	// Decide turns the move into an event, and changes nothing. It is the only method that gets random numbers and balances,
	// so the event must carry whatever it drew or read. It can leave the checking of the rules to the event.
	Decide(S, Env) (EventOf[S], error)
}

// EventOf is something that happens in the game whose state is S. Its JSON is stored in the journal.
type EventOf[S any] interface {
	// Outcome refuses the event if the rules do not allow it. Otherwise it states what the event means for money and records.
	// It does not change the state. The audit calls it again for every stored event.
	Outcome(S, Step, *Outcome) error
	// Apply changes the state. It is called once the ledger has accepted the outcome, and again when the journal is replayed.
	Apply(S, Step)
}

// NeedyMove is a move, or an event that is its own move, for which more must be read from the database than the sender's balance.
type NeedyMove[S any] interface{ Needs(S) Needs }

// Aside is embedded in an event that is no part of dealing, such as a correction. Such an event neither gives the table to
// the dealer who sent it nor counts as a sign that the dealer is there.
type Aside struct{}

func (Aside) isAside() {}

func isAside(event Event) bool {
	_, is := event.(interface{ isAside() })
	return is
}

// CommandOf is a move that players or staff can send. It has either a Move or an Event.
type CommandOf[S any] struct {
	// Name is the command's "type", and Doc describes it in the API.
	Name, Doc string
	// Role is the lowest role that may send it.
	Role Role
	// Move is the zero value of the struct that the command's fields are read into.
	Move MoveOf[S]
	// Event is for a command without fields, which leaves nothing to decide and is its own event.
	Event EventOf[S]
	// StartsRound has the move refused while the table is paused.
	StartsRound bool
	// Stakes has the move refused while a table that requires video has none.
	Stakes bool
	// ClosesBetting must be set for a move that closes betting and is not the one that falls due.
	ClosesBetting bool
	// Corrects must be set for a move that names a past round in its [Needs].
	Corrects bool
}

func (c CommandOf[S]) moveType() MoveType {
	return MoveType{Name: c.Name, Doc: c.Doc, Role: c.Role, Zero: cmp.Or[Move](c.Move, c.Event), First: c.Corrects}
}

// Define returns the game as the rest of the program sees it.
func Define[S StateOf[C], C any](definition Definition[S, C]) *Game {
	shared := &machinery[S, C]{
		Definition: definition, commands: map[reflect.Type]CommandOf[S]{}, shape: fingerprintOf(reflect.TypeFor[S]()),
	}
	g := &Game{
		Name: definition.Name, RulesVersion: definition.RulesVersion, Private: definition.Private,
		Settings: withListingDefaults(definition.Settings), New: shared.newMachine, Proof: definition.Proof,
		Story:  storyTeller(definition.Record),
		Events: eventTypes(definition), readers: readersOf(definition.Readers), Contributions: definition.Contributions,
		Watched: definition.Watched,
	}
	for _, command := range definition.Commands {
		moveType := command.moveType()
		g.Moves = append(g.Moves, moveType)
		shared.commands[reflect.TypeOf(moveType.Zero)] = command
	}
	if slices.ContainsFunc(g.Moves, func(move MoveType) bool { return move.Role == RoleDealer }) {
		g.Moves = append(g.Moves, FloorMoves...)
	} else {
		g.Moves = append(g.Moves, PauseMoves...)
	}
	g.Moves = append(g.Moves, RemedyMoves...)
	g.TableMoves = []MoveType{{Name: "set-video", Role: RoleTable, Zero: SetVideo{}}}
	if definition.ShoeMove != nil {
		g.ShoeMove = func(signal shoereader.Signal) Move { return definition.ShoeMove(signal) }
		g.TableMoves = append(g.TableMoves, MoveType{Name: "shoe-signal", Role: RoleTable, Zero: g.ShoeMove(shoereader.Signal{})})
	}
	blank := g.New(Place{})
	g.Shapes = Shapes{
		Rules: blank.Rules(), LobbySummary: blank.LobbySummary(), View: blank.View(), PlayerView: blank.PlayerView(0),
		Record: definition.Record, Terms: definition.Terms, Detail: definition.Detail, Shown: definition.Shown,
	}
	return g
}

// eventTypes adds the events that every game has. A game can list its own versions of "configured" and "restored".
func eventTypes[S StateOf[C], C any](definition Definition[S, C]) []EventType {
	byName := map[string]Event{
		"configured": Configured[C]{}, "restored": Restored{}, "floor": FloorEvent{}, "remedied": remedied{},
		"debits-asked": DebitsAsked{}, "debits-decided": DebitsDecided{},
	}
	for name, event := range definition.Events {
		byName[name] = event
	}
	var types []EventType
	for name, event := range byName {
		types = append(types, EventType{Name: name, Zero: event})
	}
	slices.SortFunc(types, func(a, b EventType) int { return cmp.Compare(a.Name, b.Name) })
	return types
}
