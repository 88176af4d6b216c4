package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const mostChangesPreviewed = 100

type previewInput struct {
	AtTable

	Body map[string]json.RawMessage `doc:"A command that names a past round in \"of\". It needs no \"id\" or \"round\"."`
}

// preview answers with the money that a command would move, and stores nothing.
func (s *Server) preview(ctx context.Context, c caller, in *previewInput) (wire.Preview, error) {
	t, err := s.lobby.Table(in.Table)
	if err != nil {
		return wire.Preview{}, err
	}
	var name, of string
	if json.Unmarshal(in.Body["type"], &name) != nil || json.Unmarshal(in.Body["of"], &of) != nil {
		return wire.Preview{}, refusal.Invalid("malformed", `A preview needs "type" and "of", as strings.`)
	}
	move, err := moveOf(t.Spec().Game, name, in.Body)
	if err != nil {
		return wire.Preview{}, err
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.Preview, error) {
		round, err := history.Round(tx, of, 0, true)
		if err != nil {
			return wire.Preview{}, err
		}
		if round.Table != in.Table {
			return wire.Preview{}, refusal.NotFound("unknown_round", "No round %.80q has ended at this table.", of)
		}
		id := store.ParseRoundID(of)
		outcome, err := history.Preview(tx, t.Spec().Game, id, game.Command{Sender: c.Sender, Move: move})
		if err != nil {
			return wire.Preview{}, err
		}
		return previewOf(tx, id, outcome)
	})
}

// moveOf reads the move with that name from a command's fields, and ignores those that every command has.
func moveOf(g *game.Game, name string, fields map[string]json.RawMessage) (game.Move, error) {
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

func previewOf(tx *store.Tx, id store.RoundID, outcome game.Outcome) (wire.Preview, error) {
	changes := slices.DeleteFunc(outcome.Correction.Changes, func(c game.Change) bool { return c.Difference == 0 })
	slices.SortStableFunc(changes, func(a, b game.Change) int {
		return cmp.Compare(max(b.Difference, -b.Difference), max(a.Difference, -a.Difference))
	})
	preview := wire.Preview{Sums: outcome.Incident.Sums, Count: len(changes), Changes: []wire.PreviewChange{}}
	for _, change := range changes[:min(len(changes), mostChangesPreviewed)] {
		nickname, nameErr := tx.NameOf(game.PlayerSender(change.Player))
		lastRound, err := tx.LatestRoundOf(change.Player, id, 1)
		if err := errors.Join(nameErr, err); err != nil {
			return wire.Preview{}, err
		}
		preview.Changes = append(preview.Changes, wire.PreviewChange{
			Player: int64(change.Player), Nickname: nickname, Tag: change.Player.Tag(),
			Difference: change.Difference, InRound: lastRound == id.Number,
		})
	}
	return preview, nil
}
