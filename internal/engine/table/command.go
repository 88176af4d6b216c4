package table

import (
	"crypto/sha256"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// digestLength is how many bytes of the SHA-256 a receipt keeps. A sender who found a collision could only have their own
// command ignored.
const digestLength = 16

// Command is a command from inside the program. It counts as the same command as its JSON form, so either can be a retry of the other.
type Command struct {
	// ID is the idempotency key.
	ID string
	// Round is the id of the round that the command is for, such as "studio.12".
	Round string
	// Move is a value of one of the game's move types, such as the result of [game.Pause].
	Move game.Move
}

// JSON returns the command as a client would send it to a table of that game. It is how a command travels to another node.
func (c Command) JSON(g *game.Game) ([]byte, error) {
	name, object, err := encodeMove(g, c.Move)
	if err != nil {
		return nil, err
	}
	fields := maps.Collect(wire.EachField(object))
	fields["type"] = wire.AppendText(nil, name)
	fields["id"] = wire.AppendText(nil, c.ID)
	fields["round"] = wire.AppendText(nil, c.Round)
	return objectOf(fields), nil
}

// checkedCommand is a command that is well formed, and that its sender's role allows.
type checkedCommand struct {
	id    string
	round store.RoundID
	move  game.Move
	// digest identifies the move's type and fields, whatever their order and spacing were. Receipts store it, so its formula is fixed.
	digest []byte
	// first is [game.MoveType.First].
	first bool
	// isDealers is true of a command that a dealer may send.
	isDealers bool
}

// envelope has the fields that every command has.
type envelope struct{ name, id, round string }

// parseCommand checks a command in its JSON form.
func parseCommand(g *game.Game, sender game.Sender, text []byte) (*checkedCommand, error) {
	fields := maps.Collect(wire.EachField(text))
	if len(fields) == 0 && !wire.IsObject(text) {
		return nil, refusal.Invalid("malformed", "A command is one JSON object.")
	}
	head := envelope{name: wire.TextOf(fields["type"]), id: wire.TextOf(fields["id"]), round: wire.TextOf(fields["round"])}
	delete(fields, "type")
	delete(fields, "id")
	delete(fields, "round")
	return checkCommand(g, sender, head, objectOf(fields))
}

// check checks a typed command. The move goes through its JSON form, because a move's decoder is what bounds its amounts
// and cards. That also gives it the digest that it would have had as JSON.
func (c Command) check(g *game.Game, sender game.Sender) (*checkedCommand, error) {
	name, object, err := encodeMove(g, c.Move)
	if err != nil {
		return nil, err
	}
	return checkCommand(g, sender, envelope{name: name, id: c.ID, round: c.Round}, object)
}

func checkCommand(g *game.Game, sender game.Sender, head envelope, moveFields []byte) (*checkedCommand, error) {
	if err := head.check(); err != nil {
		return nil, err
	}
	moveType, err := g.MoveFrom(sender, head.name)
	if err != nil {
		return nil, err
	}
	if err := moveType.Admit(sender); err != nil {
		return nil, err
	}
	move, err := moveType.Decode(moveFields)
	if err != nil {
		return nil, err
	}
	canonical, err := json.Marshal(move)
	if err != nil {
		return nil, lacksField(head.name)
	}
	digest := sha256.Sum256(append([]byte(head.name), canonical...))
	return &checkedCommand{
		id: head.id, round: store.ParseRoundID(head.round), move: move, digest: digest[:digestLength],
		first: moveType.First, isDealers: moveType.Role == game.RoleDealer,
	}, nil
}

func (e envelope) check() error {
	const missing = "A command needs the field %q, as a string."
	switch {
	case e.name == "":
		return refusal.Invalid("malformed", missing, "type")
	case e.id == "":
		return refusal.Invalid("malformed", missing, "id")
	case e.round == "":
		return refusal.Invalid("malformed", missing, "round")
	}
	return wire.CheckID(e.id)
}

// encodeMove returns the name of a move's type, and its fields as a JSON object.
func encodeMove(g *game.Game, move game.Move) (name string, object []byte, err error) {
	moves := slices.Concat(g.Moves, g.TableMoves)
	i := slices.IndexFunc(moves, func(m game.MoveType) bool { return reflect.TypeOf(m.Zero) == reflect.TypeOf(move) })
	if i < 0 {
		return "", nil, refusal.Invalid("unknown_command", "There is no such command in %s.", g.Name)
	}
	name = moves[i].Name
	object, err = json.Marshal(move)
	if err != nil {
		return "", nil, lacksField(name)
	}
	return name, object, nil
}

// lacksField refuses a move that cannot be encoded. That happens when a field such as a card was left at its zero value.
func lacksField(name string) error {
	return refusal.Invalid("malformed", "The %s command lacks a field.", name)
}

// objectOf joins fields into a JSON object. It is faster than json.Marshal, which would scan their values again.
func objectOf(fields map[string]json.RawMessage) []byte {
	object := append(make([]byte, 0, 64), '{')
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		object = wire.AppendField(object, name, fields[name])
	}
	return append(object, '}')
}
