package api

import (
	"context"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

// previewRoutes let a supervisor see what a correction would do before they send it.
type previewRoutes struct {
	store     *store.Store
	tables    *registry.Registry
	directory *operators.Directory
}

func (g previewRoutes) addTo(rt *router) {
	handle(rt, route{"POST /tables/{id}/previews", "preview-correction", forSupervisors, "The money that a correction would move"}, g.preview)
}

type previewInput struct {
	AtTable

	Body map[string]json.RawMessage `doc:"A command that corrects the past round named in \"of\". It needs no \"id\" or \"round\"."`
}

// preview answers with the money that a command would move, and stores nothing.
func (g previewRoutes) preview(ctx context.Context, c caller, in *previewInput) (wire.Preview, error) {
	t, err := g.tables.Table(in.Table)
	if err != nil {
		return wire.Preview{}, err
	}
	var name, of string
	if json.Unmarshal(in.Body["type"], &name) != nil || json.Unmarshal(in.Body["of"], &of) != nil {
		return wire.Preview{}, refusal.Invalid("malformed", `A preview needs "type" and "of", as strings.`)
	}
	move, err := rounds.MoveOf(t.Spec().Game, name, in.Body)
	if err != nil {
		return wire.Preview{}, err
	}
	proposal := rounds.Proposal{Command: game.Command{Sender: c.Sender, Move: move}, Rates: g.directory.Roster()}
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.Preview, error) {
		return rounds.Preview(tx, t.Spec().Game, in.Table, of, proposal)
	})
}
