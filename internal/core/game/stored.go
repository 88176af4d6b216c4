package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// JournalVersion is stored with every event that this program writes. It goes up when the JSON of an event changes, and that
// event then gets a [Reader] for the form that it had before.
const JournalVersion = 2

// EventType is an event that a game writes, and the name under which the journal stores it.
type EventType struct {
	Name string
	Zero Event
}

// Reader reads an event in the form that earlier releases stored.
type Reader[S any] struct {
	// Name is the event's name, and Until is the last [JournalVersion] that stored it in this form.
	Name  string
	Until int
	// Stored is the zero value of a struct for the old JSON. It can leave out the fields that it has no use for.
	Stored interface{ Upgrade() EventOf[S] }
}

// reader is a [Reader] without its type parameter.
type reader struct {
	name  string
	until int
	read  func(data []byte) (Event, error)
}

// readersOf returns the readers with the oldest first, so that the first one which covers a version is the right one.
func readersOf[S any](listed []Reader[S]) (readers []reader) {
	for _, each := range listed {
		read := func(data []byte) (Event, error) {
			stored := reflect.New(reflect.TypeOf(each.Stored)).Interface().(interface{ Upgrade() EventOf[S] })
			err := json.Unmarshal(data, stored)
			return stored.Upgrade(), err
		}
		readers = append(readers, reader{name: each.Name, until: each.Until, read: read})
	}
	slices.SortFunc(readers, func(a, b reader) int { return a.until - b.until })
	return readers
}

// EncodeEvent returns an event's name and JSON.
func (g *Game) EncodeEvent(event Event) (string, []byte, error) {
	i := slices.IndexFunc(g.Events, func(e EventType) bool { return reflect.TypeOf(e.Zero) == reflect.TypeOf(event) })
	if i < 0 {
		return "", nil, fmt.Errorf("%s does not list the event %T", g.Name, event)
	}
	data, err := json.Marshal(event)
	return g.Events[i].Name, data, err
}

// DecodeEvent reads an event that was stored under a journal version. Its errors quote nothing of the event, because that
// may hold a secret.
func (g *Game) DecodeEvent(version int, name string, data []byte) (Event, error) {
	if version < 1 || version > JournalVersion {
		return nil, fmt.Errorf("the journal has version %d, and this Sabot reads the versions 1 to %d", version, JournalVersion)
	}
	read, isKnown := g.readerFor(version, name)
	if !isKnown {
		return nil, fmt.Errorf("%s has no event %q", g.Name, name)
	}
	event, err := read(data)
	if err != nil {
		return nil, fmt.Errorf("a %q event cannot be read", name)
	}
	if configured, hasRules := event.(interface{ rules() int }); hasRules && configured.rules() > g.RulesVersion {
		const format = "%s was played under version %d of its rules, and this Sabot knows only those up to %d"
		return nil, fmt.Errorf(format, g.Name, configured.rules(), g.RulesVersion)
	}
	return event, nil
}

func (g *Game) readerFor(version int, name string) (read func([]byte) (Event, error), isKnown bool) {
	for _, old := range g.readers {
		if old.name == name && version <= old.until {
			return old.read, true
		}
	}
	for _, current := range g.Events {
		if current.Name == name {
			return func(data []byte) (Event, error) { return decodeLike(current.Zero, data) }, true
		}
	}
	return nil, false
}

// ErrStaleSnapshot is the error for a snapshot that another release took of a state with other fields. Nothing is lost:
// a snapshot only saves the time of replaying the journal.
var ErrStaleSnapshot = errors.New("the snapshot is from another release")

// Load returns the state that a snapshot holds, or a new state if there is no snapshot.
func (g *Game) Load(place Place, snapshot []byte) (State, error) {
	state := g.New(place)
	if len(snapshot) == 0 {
		return state, nil
	}
	if versioned, hasShape := state.(interface{ isStale(snapshot []byte) bool }); hasShape && versioned.isStale(snapshot) {
		return nil, ErrStaleSnapshot
	}
	if decodeInto(state, snapshot) != nil {
		return nil, errors.New("the snapshot cannot be read")
	}
	return state, nil
}

// isStale reports whether a snapshot is sound JSON that does not start with this state's shape.
func (m *machine[S, C]) isStale(snapshot []byte) bool {
	return !bytes.HasPrefix(snapshot, []byte(`{"shape":"`+m.Shape+`"`)) && json.Valid(snapshot)
}
