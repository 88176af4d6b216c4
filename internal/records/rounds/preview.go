package rounds

import (
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const mostChangesPreviewed = 100

// Preview is the API's short form of a [Review]: the money that a command would move if it were sent to a table of the game g,
// to amend the round with that id. It stores nothing.
func Preview(tx *store.Tx, g *game.Game, table, round string, cmd Proposal) (wire.Preview, error) {
	played, err := history.Round(tx, round, 0, true)
	if err != nil {
		return wire.Preview{}, err
	}
	if played.Table != table {
		return wire.Preview{}, refusal.NotFound("unknown_round", "No round %.80q has ended at this table.", round)
	}
	id := store.ParseRoundID(round)
	outcome, err := outcomeOf(tx, g, id, cmd)
	if err != nil {
		return wire.Preview{}, err
	}
	changes := largestFirst(outcome.Correction.Changes)
	shown, err := withNicknames(tx, changes[:min(len(changes), mostChangesPreviewed)])
	if err != nil {
		return wire.Preview{}, err
	}
	preview := wire.Preview{Sums: outcome.Incident.Sums, Count: len(changes), Changes: []wire.PreviewChange{}}
	if preview.Erased, err = countErased(tx, shown); err != nil {
		return wire.Preview{}, err
	}
	for _, change := range shown {
		last, err := lastRoundOf(tx, change.Player, id, 0)
		if err != nil {
			return wire.Preview{}, err
		}
		preview.Changes = append(preview.Changes, wire.PreviewChange{
			Player: int64(change.Player), Nickname: change.Nickname, Tag: change.Player.Tag(),
			Difference: change.Difference, InRound: last == id.Number, Denomination: change.Denomination,
		})
	}
	return preview, nil
}

// MoveOf decodes the named move from a command's fields. It ignores "type", "id" and "round", which every command has.
func MoveOf(g *game.Game, name string, fields map[string]json.RawMessage) (game.Move, error) {
	moveType, err := g.MoveNamed(name)
	if err != nil {
		return nil, err
	}
	for _, common := range []string{"type", "id", "round"} {
		delete(fields, common)
	}
	text, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	return moveType.Decode(text)
}
