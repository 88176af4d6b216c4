package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/sync/semaphore"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/inplay"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/store"
)

// privacyRoutes sum up, export and erase what is kept of one player.
type privacyRoutes struct {
	store  *store.Store
	eraser privacy.Eraser
	// turn lets one statement be made at a time, so that a crowd of players cannot take all of the database's readers.
	turn *semaphore.Weighted
}

func (g privacyRoutes) addTo(rt *router) {
	const player = " /operator/players/{player}"
	handle(rt, route{"GET /me/statement", "get-own-statement", forPlayers, "Totals by game, and the stakes on tables"}, g.statement)
	handleOperator(rt, "GET"+player+"/export", "export-player", "All that is kept of a player, as one JSON object", forPlayer(g.export))
	handleOperator(rt, "POST"+player+"/erasure", "erase-player", "Remove what names a player, for good", forPlayer(g.erase))
	rt.description().Paths["/operator/players/{player}/export"].Get.Responses["200"].Content = map[string]*huma.MediaType{
		"application/json": {Schema: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}},
	}
}

type statementQuery struct {
	Days int `query:"days" minimum:"1" maximum:"366" default:"30" doc:"The period is that many times 24 hours, up to now."`
}

func (g privacyRoutes) statement(ctx context.Context, c caller, in *statementQuery) (wire.AccountStatement, error) {
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return wire.AccountStatement{}, err
	}
	defer g.turn.Release(1)
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AccountStatement, error) {
		return inplay.Statement(tx, c.player(), store.Now().AddDate(0, 0, -in.Days))
	})
}

func (g privacyRoutes) export(ctx context.Context, op operator, player store.Player, _ OfPlayer) (func(huma.Context), error) {
	export := privacy.Export{Store: g.store, Player: player.ID, Currency: op.Roster.Base}
	return func(response huma.Context) {
		response.SetHeader("Content-Type", "application/json")
		if export.Send(ctx, response.BodyWriter()) != nil {
			// The download must fail, or it would pass for the whole export.
			panic(http.ErrAbortHandler)
		}
	}, export.Note(ctx, op.Actor())
}

func (g privacyRoutes) erase(ctx context.Context, op operator, player store.Player, _ OfPlayer) (wire.Done, error) {
	return wire.Done{}, g.eraser.Erase(ctx, privacy.Asker{Name: op.Actor()}, player.ID)
}
