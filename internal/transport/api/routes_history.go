package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/proof"
	"github.com/sabot-games/sabot/internal/store"
)

// historyRoutes read what has happened: rounds, payments, disclosed shoes, incidents and debts.
type historyRoutes struct {
	store  *store.Store
	tables *registry.Registry
}

func (g historyRoutes) addTo(rt *router) {
	const disclosure = "A shoe or series that is over, with its seed: the file that `sabot verify` checks"
	handle(rt, route{"GET /me/history", "list-rounds", forPlayers, "The rounds that the caller has played, newest first"}, g.rounds)
	handle(rt, route{"GET /me/transactions", "list-transactions", forPlayers, "Deposits and withdrawals, newest first"}, g.transactions)
	handle(rt, route{"GET /rounds/{id}", "get-round", forSignedIn, "A round that has ended, with its terms and the caller's bets"}, g.round)
	handle(rt, route{"GET /disclosures/{commitment}", "get-disclosure", forAnyone, disclosure}, g.disclosure)
	handle(rt, route{"GET /rounds/{id}/players", "list-round-players", forStudio, "Who won; a supervisor also sees who lost"}, g.roundPlayers)
	handle(rt, route{"GET /tables/{id}/log", "list-incidents", forOffice, "Staff's interventions at a table, newest first"}, g.incidents)
	handle(rt, route{"GET /debts", "list-debts", forOffice, "Money that corrections could not take back from players"}, g.debts)
}

func (g historyRoutes) rounds(ctx context.Context, c caller, page *history.Page) (wire.History, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.History, error) { return history.Rounds(tx, c.player(), *page) })
}

func (g historyRoutes) transactions(ctx context.Context, c caller, page *history.Page) (wire.Transactions, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.Transactions, error) { return history.Transactions(tx, c.player(), *page) })
}

type roundQuery struct {
	ID     string `path:"id"`
	Player int64  `query:"player" minimum:"1" doc:"For a supervisor: the player whose bets to show."`
}

func (g historyRoutes) round(ctx context.Context, c caller, in *roundQuery) (wire.PlayedRound, error) {
	round, err := store.Get(ctx, g.store, func(tx *store.Tx) (wire.PlayedRound, error) {
		return history.RoundAsSeenBy(tx, c.Sender, in.ID, ledger.PlayerID(in.Player))
	})
	// A player keeps their own rounds, also if their operator no longer has the table.
	if _, unreachable := c.lens.Reach(round.Table); unreachable != nil && g.tables.Has(round.Table) && round.Balance == nil {
		return wire.PlayedRound{}, history.ErrUnknownRound(in.ID)
	}
	return round, err
}

type disclosureQuery struct {
	Commitment string `path:"commitment"`
}

func (g historyRoutes) disclosure(ctx context.Context, c caller, in *disclosureQuery) (fair.Record, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (fair.Record, error) { return proof.Find(tx, in.Commitment, c.Sender) })
}

type roundInput struct {
	ID string `path:"id"`
}

func (g historyRoutes) roundPlayers(ctx context.Context, c caller, in *roundInput) (wire.RoundPlayers, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.RoundPlayers, error) {
		return history.Players(tx, in.ID, c.Role.SeesAllPlayers())
	})
}

type logInput struct {
	AtTable
	history.Page
}

func (g historyRoutes) incidents(ctx context.Context, _ caller, in *logInput) (wire.Incidents, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.Incidents, error) { return history.Incidents(tx, in.Table, in.Page) })
}

func (g historyRoutes) debts(ctx context.Context, _ caller, _ *struct{}) (wire.Debts, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.Debts, error) { return history.Debts(tx, "") })
}
