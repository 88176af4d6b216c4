package table

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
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
		if json.Unmarshal(fields[field.key], field.into) != nil || *field.into == "" {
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
	own, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	move, err := moveType.Decode(own)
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
