package api

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

func (s *Server) addOperatorRoutes() {
	const player = " /operator/players/{player}"
	handle(s, route{"POST /operator/players", "add-player", forOperators, "Make a player, or get the one with that id"}, s.addPlayer)
	handle(s, route{"GET" + player, "get-player", forOperators, "A player's balance and protection"}, s.operatorsPlayer)
	handle(s, route{"POST" + player + "/launches", "add-launch", forOperators, "A link that signs the player in, once"}, s.launch)
	handle(s, route{"POST" + player + "/protection", "protect-player", forOperators, "Pass on a player's limits or break"}, s.protectPlayer)
	handle(s, route{"POST /operator/transactions", "pay-player", forOperators, "Deposit or withdraw, once for each id"}, s.payPlayer)
	handle(s, route{"GET /operator/transactions/{id}", "get-transaction", forOperators, "Look a transaction up"}, s.transaction)
	handle(s, route{"GET /operator/transactions", "list-all-transactions", forOperators, "Every transaction, oldest first"}, s.allTransactions)
	handle(s, route{"GET /operator/rounds", "list-all-rounds", forOperators, "Every player's rounds, oldest first"}, s.allRounds)
	handle(s, route{"POST /passes", "add-pass", forAnyone, "Exchange a launch link's token for a player's"}, s.enter)
}

type newPlayer struct {
	Player   string `json:"player" doc:"Your own id: up to 64 letters, digits and ._@:+-"`
	Nickname string `json:"nickname,omitempty" doc:"For a new player. Without one, it is made up."`
}

// OfPlayer is the part of a request that names a player by the operator's id.
type OfPlayer struct {
	Player string `path:"player"`
}

func (s *Server) addPlayer(ctx context.Context, c caller, in *struct{ Body newPlayer }) (wire.OperatorsPlayer, error) {
	if err := operators.ScopeOf(s.store, c.Sender).AddPlayer(ctx, in.Body.Player, in.Body.Nickname); err != nil {
		return wire.OperatorsPlayer{}, err
	}
	return s.operatorsPlayer(ctx, c, &OfPlayer{in.Body.Player})
}

func (s *Server) operatorsPlayer(ctx context.Context, c caller, in *OfPlayer) (wire.OperatorsPlayer, error) {
	player, err := operators.ScopeOf(s.store, c.Sender).Player(ctx, in.Player)
	if err != nil {
		return wire.OperatorsPlayer{}, err
	}
	me, err := s.describe(ctx, game.PlayerSender(player.ID))
	return wire.OperatorsPlayer{Me: me, Player: player.ExternalID}, err
}

type launchInput struct {
	OfPlayer

	Body wire.LaunchChoices
}

func (s *Server) launch(ctx context.Context, c caller, in *launchInput) (wire.Launch, error) {
	checkTable := func(id string) error {
		_, err := s.lobby.Table(id)
		return err
	}
	request := operators.LaunchRequest{Player: in.Player, Choices: in.Body, Origin: c.origin, CheckTable: checkTable}
	return operators.ScopeOf(s.store, c.Sender).Launch(ctx, request)
}

type newPass struct {
	Launch string `json:"launch" doc:"The end of the link."`
}

func (s *Server) enter(ctx context.Context, _ caller, in *struct{ Body newPass }) (wire.Pass, error) {
	return operators.ExchangeLaunch(ctx, s.store, in.Body.Launch)
}

type wishInput struct {
	OfPlayer

	Body protection.LimitRequest
}

func (s *Server) protectPlayer(ctx context.Context, c caller, in *wishInput) (*protection.Protection, error) {
	player, err := operators.ScopeOf(s.store, c.Sender).Player(ctx, in.Player)
	if err != nil {
		return nil, err
	}
	return s.protection.Protect(ctx, "key "+c.Name, player.ID, in.Body)
}

type operatorsTransaction struct {
	NewTransaction

	Player string `json:"player" doc:"Your own id for the player."`
}

func (s *Server) payPlayer(ctx context.Context, c caller, in *struct{ Body operatorsTransaction }) (wire.OwnedTransaction, error) {
	player, err := operators.ScopeOf(s.store, c.Sender).Player(ctx, in.Body.Player)
	if err != nil {
		return wire.OwnedTransaction{}, err
	}
	made, err := s.makePayment(ctx, store.Payment{Player: player.ID, ByOperator: true}, in.Body.NewTransaction)
	return wire.OwnedTransaction{Owner: wire.Owner{Player: player.ExternalID, PlayerID: int64(player.ID)}, Transaction: made}, err
}

type transactionInput struct {
	ID string `path:"id"`
}

func (s *Server) transaction(ctx context.Context, _ caller, in *transactionInput) (wire.OwnedTransaction, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.OwnedTransaction, error) {
		payment, err := cashier.OperatorsPayment(tx, in.ID)
		if errors.Is(err, store.ErrNotFound) {
			err = refusal.NotFound("unknown_transaction", "No transaction %.70q has been made.", in.ID)
		}
		if err != nil {
			return wire.OwnedTransaction{}, err
		}
		return history.OwnedTransaction(tx, payment)
	})
}

func (s *Server) allTransactions(ctx context.Context, _ caller, page *history.Onward) (wire.AllTransactions, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.AllTransactions, error) { return history.AllTransactions(tx, s.era, *page) })
}

func (s *Server) allRounds(ctx context.Context, _ caller, page *history.Onward) (wire.AllRounds, error) {
	last, err := s.store.LastSettled(ctx)
	if err != nil {
		return wire.AllRounds{}, err
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.AllRounds, error) { return history.AllRounds(tx, s.era, *page, last) })
}
