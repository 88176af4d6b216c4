package game

import (
	"bytes"
	"encoding/json"
	"errors"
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
	// Role is the lowest role that may send it.
	Role Role
	// Zero is the zero value of the struct that holds the command's fields.
	Zero Move
	Doc  string
	// First gives the move the first place in a batch. A correction needs that: it loads a past round, which a command ahead of
	// it in the same batch could still change.
	First bool
}

// MovesOf returns the command types that exist for a sender.
func (g *Game) MovesOf(sender Sender) []MoveType {
	if sender == TheTable {
		return g.TableMoves
	}
	return g.Moves
}

// MoveNamed returns the command type with that name, among those of players and staff.
func (g *Game) MoveNamed(name string) (MoveType, error) { return g.MoveFrom(Sender{}, name) }

// MoveFrom returns the command type with that name, among those that exist for a sender.
func (g *Game) MoveFrom(sender Sender, name string) (MoveType, error) {
	moves := g.MovesOf(sender)
	i := slices.IndexFunc(moves, func(m MoveType) bool { return m.Name == name })
	if i < 0 {
		return MoveType{}, refusal.Invalid("unknown_command", "There is no command %.24q in %s.", name, g.Name)
	}
	return moves[i], nil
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

// decoder is a JSON decoder that refuses unknown fields. Decoders are pooled to save their buffers. One goes back into the pool
// only if it has read all of its input, since anything left over would be read with the next.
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

// IsOfTableMove reports whether an event has come of one of [Game.TableMoves]. Such a move has a receipt, unlike one that fell due.
func (g *Game) IsOfTableMove(event Event) bool {
	if floor, isFloors := event.(FloorEvent); isFloors {
		return floor.Kind == videoLost || floor.Kind == videoBack
	}
	return slices.ContainsFunc(g.TableMoves, func(m MoveType) bool { return reflect.TypeOf(m.Zero) == reflect.TypeOf(event) })
}
