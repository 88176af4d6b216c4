package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// MoveType is a command that a game takes.
type MoveType struct {
	// Name is the command's "type".
	Name string
	// Role is the least that its sender must be.
	Role Role
	// Zero is the zero value of the struct that holds the command's fields.
	Zero Move
	Doc  string
	// First makes the move the first of its batch, so that it can read all that the commands before it wrote.
	First bool
}

// EventType is an event that a game writes. Its name and JSON are stored, and must stay readable for good.
type EventType struct {
	Name string
	Zero Event
}

// MoveNamed returns the command type with that name.
func (g *Game) MoveNamed(name string) (MoveType, error) {
	i := slices.IndexFunc(g.Moves, func(m MoveType) bool { return m.Name == name })
	if i < 0 {
		return MoveType{}, refusal.Invalid("unknown_command", "There is no command %.24q in %s.", name, g.Name)
	}
	return g.Moves[i], nil
}

// Admit refuses a sender whose role does not cover the move.
func (m MoveType) Admit(sender Sender) error {
	if !sender.Role.Covers(m.Role) {
		return refusal.Forbidden("forbidden", "Only a %s can send %q.", m.Role, m.Name)
	}
	return nil
}

// Decode reads the move's fields from a JSON object, which must have no others.
func (m MoveType) Decode(fields []byte) (Move, error) {
	move, err := decodeLike(m.Zero, fields)
	if err == nil {
		return move, nil
	}
	if refused, ok := refusal.Of(err); ok {
		return nil, refused
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Type == reflect.TypeFor[money.Amount]() || mismatch.Type == reflect.TypeFor[*money.Amount]() {
			return nil, refusal.Invalid("bad_amount", `An amount is a decimal in a string, such as "10.50".`)
		}
		return nil, refusal.Invalid("malformed", "The field %.40q cannot be a JSON %.24s.", mismatch.Field, mismatch.Value)
	}
	switch {
	case errors.Is(err, money.ErrInvalid):
		return nil, refusal.Invalid("bad_amount", "%s.", err)
	case errors.Is(err, card.ErrInvalid):
		return nil, refusal.Invalid("bad_card", "%s.", err)
	}
	return nil, refusal.Invalid("malformed", "The %s command is malformed: %.80s.", m.Name, strings.TrimPrefix(err.Error(), "json: "))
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

// DecodeEvent reverses [Game.EncodeEvent]. Its errors quote nothing, since an event may hold a secret.
func (g *Game) DecodeEvent(name string, data []byte) (Event, error) {
	i := slices.IndexFunc(g.Events, func(e EventType) bool { return e.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("%s has no event %q", g.Name, name)
	}
	event, err := decodeLike(g.Events[i].Zero, data)
	if err != nil {
		return nil, fmt.Errorf("a %q event cannot be read", name)
	}
	return event, nil
}

// Load returns the state that a snapshot holds, or a new one for no snapshot. An unknown field is an error, not a loss.
func (g *Game) Load(place Place, snapshot []byte) (State, error) {
	state := g.New(place)
	if len(snapshot) > 0 && decodeInto(state, snapshot) != nil {
		return nil, errors.New("the snapshot cannot be read")
	}
	return state, nil
}

// decoder refuses unknown fields. One that has used its input up can be used again, which saves its buffer.
type decoder struct {
	*json.Decoder

	source bytes.Reader
}

var decoders = sync.Pool{New: func() any {
	d := &decoder{}
	d.Decoder = json.NewDecoder(&d.source)
	d.DisallowUnknownFields()
	return d
}}

func decodeLike(zero any, data []byte) (any, error) {
	target := reflect.New(reflect.TypeOf(zero))
	err := decodeInto(target.Interface(), data)
	return target.Elem().Interface(), err
}

func decodeInto(target any, data []byte) error {
	d := decoders.Get().(*decoder)
	d.source.Reset(data)
	before := d.InputOffset()
	err := d.Decode(target)
	if err == nil && d.InputOffset()-before == int64(len(data)) {
		decoders.Put(d)
	}
	return err
}
