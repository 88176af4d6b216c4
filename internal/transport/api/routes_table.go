package api

import (
	"bytes"
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/engine/jackpots"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
)

const commandsPath = "/tables/{id}/commands"

// tableRoutes show the lobby and the tables, and pass commands on to them.
type tableRoutes struct {
	tables       *registry.Registry
	refreshLobby func(context.Context)
	meters       *jackpots.Meters
	cameras      *cameras.Cameras
	commands     commandGate
}

func (g tableRoutes) addTo(rt *router) {
	handle(rt, route{"GET /tables", "list-tables", forAnyone, "The lobby"}, g.lobby)
	handle(rt, route{"GET /tables/{id}", "get-table", forAnyone, "One table, as the caller may see it"}, g.look)
	handle(rt, route{"POST " + commandsPath, "send-command", forTheTable, "Send a command; the answer comes once it is stored"}, g.command)
	handle(rt, route{"GET /tables/{id}/risk", "get-risk", forRisk, "What the table stands to lose, and each bet's edge now"}, g.risk)
}

// AtTable is the part of a request that names a table. It is exported because the API library reads only exported embedded types.
type AtTable struct {
	Table string `path:"id"`
}

func (g tableRoutes) lobby(ctx context.Context, c caller, _ *struct{}) (lobby wire.Lobby, err error) {
	g.refreshLobby(ctx)
	lobby = g.tables.Listing()
	if c.Role.IsStudios() {
		lobby = g.tables.StaffListing()
	}
	if lobby.Jackpot, err = g.meters.InLobby(ctx); err != nil {
		return lobby, err
	}
	err = c.lens.Lobby(&lobby)
	return lobby, err
}

func (g tableRoutes) look(ctx context.Context, c caller, in *AtTable) (wire.Table, error) {
	t, err := g.tables.Table(in.Table)
	if err != nil {
		return wire.Table{}, err
	}
	view, err := t.Look(ctx, c.Sender)
	if err != nil {
		return wire.Table{}, err
	}
	g.cameras.Show(in.Table, func(v *wire.Video) { view.Video = v })
	if view.Jackpot, err = g.meters.AtTable(ctx, t); err != nil {
		return wire.Table{}, err
	}
	err = c.lens.Table(&view)
	return view, err
}

// commandInput has the body as raw bytes. The table parses it, so a command is read in the same way over HTTP and on a stream.
type commandInput struct {
	AtTable

	RawBody []byte
}

func (g tableRoutes) command(ctx context.Context, c caller, in *commandInput) (wire.Standing, error) {
	t, err := g.tables.Table(in.Table)
	if err != nil {
		return wire.Standing{}, err
	}
	// Huma uses the body's buffer again for the next request, and a command can outlive its own in a queue.
	return g.commands.send(ctx, t, c.Holder, bytes.Clone(in.RawBody), time.Now())
}

func (g tableRoutes) risk(ctx context.Context, c caller, in *AtTable) (wire.Risk, error) {
	t, err := g.tables.Table(in.Table)
	if err != nil {
		return wire.Risk{}, err
	}
	return t.Risk(ctx, c.Sender)
}
