package api

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

func (s *Server) addHistoryRoutes() {
	handle(s, route{"GET /me/history", "list-rounds", forPlayers, "The rounds that the caller has played, newest first"}, s.rounds)
	handle(s, route{"GET /me/transactions", "list-transactions", forPlayers, "Deposits and withdrawals, newest first"}, s.transactions)
	handle(s, route{"GET /rounds/{id}", "get-round", forSignedIn, "A round that has ended, with its terms and the caller's part"}, s.round)
}

func (s *Server) rounds(ctx context.Context, c caller, page *history.Page) (wire.History, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.History, error) { return history.Rounds(tx, c.player(), *page) })
}

func (s *Server) transactions(ctx context.Context, c caller, page *history.Page) (wire.Transactions, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.Transactions, error) { return history.Transactions(tx, c.player(), *page) })
}

type roundQuery struct {
	ID     string `path:"id"`
	Player int64  `query:"player" minimum:"1" doc:"For a supervisor: the player whose part to show."`
}

func (s *Server) round(ctx context.Context, c caller, in *roundQuery) (wire.PlayedRound, error) {
	player, supervises := c.player(), c.Role.Covers(game.RoleSupervisor)
	if asked := ledger.PlayerID(in.Player); asked != 0 && asked != player {
		if !supervises {
			return wire.PlayedRound{}, refusal.Forbidden("forbidden", "Only a supervisor can see another player's bets.")
		}
		player = asked
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.PlayedRound, error) {
		// In a dispute, a mistyped number must not read as "placed no bet".
		if _, err := tx.NameOf(game.PlayerSender(player)); player != 0 && errors.Is(err, store.ErrNotFound) {
			return wire.PlayedRound{}, refusal.NotFound("unknown_player", "There is no player %d.", player)
		}
		return history.Round(tx, in.ID, player, supervises)
	})
}
