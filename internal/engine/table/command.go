package table

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// digestLength is ample: a sender who found a collision could only have their own command ignored.
const digestLength = 16

// command is a command that is well formed and that its sender's role allows.
type command struct {
	id    string
	round store.RoundID
	move  game.Move
	// digest stands for the contents, however they were spelt.
	digest []byte
	// first is [game.MoveType.First].
	first bool
}

func parseCommand(g *game.Game, sender game.Sender, text []byte) (*command, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(text, &fields) != nil || fields == nil {
		return nil, refusal.Invalid("malformed", "A command is one JSON object.")
	}
	var id, round, name string
	for _, field := range []struct {
		key  string
		into *string
	}{{"type", &name}, {"id", &id}, {"round", &round}} {
		if *field.into = textOf(fields[field.key]); *field.into == "" {
			return nil, refusal.Invalid("malformed", "A command needs the field %q, as a string.", field.key)
		}
		delete(fields, field.key)
	}
	if err := wire.CheckID(id); err != nil {
		return nil, err
	}
	moveType, err := g.MoveNamed(name)
	if err != nil {
		return nil, err
	}
	if err := moveType.Admit(sender); err != nil {
		return nil, err
	}
	move, err := moveType.Decode(objectOf(fields))
	if err != nil {
		return nil, err
	}
	canonical, err := json.Marshal(move)
	if err != nil {
		return nil, refusal.Invalid("malformed", "The %s command lacks a field.", name)
	}
	digest := sha256.Sum256(append([]byte(name), canonical...))
	return &command{id: id, round: store.ParseRoundID(round), move: move, digest: digest[:digestLength], first: moveType.First}, nil
}

// textOf returns the text of a JSON value that is known to be valid, or "" if it is no string.
func textOf(value json.RawMessage) (text string) {
	if len(value) > 0 && value[0] == '"' && !bytes.ContainsRune(value, '\\') && utf8.Valid(value) {
		return string(value[1 : len(value)-1])
	}
	_ = json.Unmarshal(value, &text)
	return text
}

// objectOf puts fields together again, without going through their values once more.
func objectOf(fields map[string]json.RawMessage) []byte {
	object := append(make([]byte, 0, 64), '{')
	for i, key := range slices.Sorted(maps.Keys(fields)) {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(wire.AppendText(object, key), ':'), fields[key]...)
	}
	return append(object, '}')
}
