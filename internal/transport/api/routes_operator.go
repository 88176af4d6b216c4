package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const operatorPrefix = "/operator/"

// operatorRoutes are the routes for an operator's own server, which sends an API key.
type operatorRoutes struct {
	store      *store.Store
	tables     *registry.Registry
	cashier    cashier.Cashier
	protection playerprotection.Service
	profiles   profiles
	// era is [store.Installation.Era]. The feeds put it into their cursors.
	era string
}

func (g operatorRoutes) addTo(rt *router) {
	const players, player = " /operator/players", " /operator/players/{player}"
	const transactions = " /operator/transactions"
	handleOperator(rt, g.store, "POST"+players, "add-player", "Create a player, or get the one with that id", g.addPlayer)
	handleOperator(rt, g.store, "GET"+player, "get-player", "A player's balance and protection", g.player)
	handleOperator(rt, g.store, "POST"+player+"/launches", "add-launch", "A link that signs the player in, once", g.launch)
	handleOperator(rt, g.store, "POST"+player+"/protection", "protect-player", "Pass on a player's limits or break", g.protect)
	handleOperator(rt, g.store, "POST"+transactions, "pay-player", "Deposit or withdraw, once for each id", g.pay)
	handleOperator(rt, g.store, "GET"+transactions+"/{id}", "get-transaction", "Look a transaction up", g.transaction)
	handleOperator(rt, g.store, "GET"+transactions, "list-all-transactions", "Every transaction, oldest first", g.allTransactions)
	handleOperator(rt, g.store, "GET /operator/rounds", "list-all-rounds", "Every player's rounds, oldest first", g.allRounds)
}

// operator is the sender of a request with an API key.
type operator struct {
	operators.Scope

	// origin is the scheme and host with which a link to this server starts.
	origin string
}

// handleOperator is the only way to add a route for an operator's key. It is the one place where a key becomes a scope: the
// handler receives that scope in place of the caller.
func handleOperator[Input, Body any](
	rt *router, db *store.Store, pattern, id, summary string, handler func(context.Context, operator, *Input) (Body, error),
) {
	r := route{pattern: pattern, id: id, access: forOperators, summary: summary}
	register(rt, r, r.operation(), func(ctx context.Context, c caller, in *Input) (answer[Body], error) {
		body, err := handler(ctx, operator{Scope: operators.ScopeOf(db, c.Sender), origin: c.origin}, in)
		return answer[Body]{Body: body}, err
	})
}

type newPlayer struct {
	Player   string `json:"player" doc:"Your own id for the player: up to 64 letters, digits and ._@:+-"`
	Nickname string `json:"nickname,omitempty" doc:"Used only for a new player. Without it, a random nickname is chosen."`
}

func (g operatorRoutes) addPlayer(ctx context.Context, op operator, in *struct{ Body newPlayer }) (wire.OperatorsPlayer, error) {
	if err := op.AddPlayer(ctx, in.Body.Player, in.Body.Nickname); err != nil {
		return wire.OperatorsPlayer{}, err
	}
	return g.player(ctx, op, &OfPlayer{Player: in.Body.Player})
}

// OfPlayer is the part of a request that names a player by the operator's id.
type OfPlayer struct {
	Player string `path:"player"`
}

func (g operatorRoutes) player(ctx context.Context, op operator, in *OfPlayer) (wire.OperatorsPlayer, error) {
	player, err := op.Player(ctx, in.Player)
	if err != nil {
		return wire.OperatorsPlayer{}, err
	}
	me, err := g.profiles.of(ctx, game.PlayerSender(player.ID))
	return wire.OperatorsPlayer{Me: me, Player: player.ExternalID}, err
}

type launchInput struct {
	OfPlayer

	Body wire.LaunchChoices
}

func (g operatorRoutes) launch(ctx context.Context, op operator, in *launchInput) (wire.Launch, error) {
	checkTable := func(id string) error {
		t, err := g.tables.Table(id)
		if err == nil && t.Spec().IsClosed() {
			return game.ErrClosed
		}
		return err
	}
	return op.Launch(ctx, operators.LaunchRequest{Player: in.Player, Choices: in.Body, Origin: op.origin, CheckTable: checkTable})
}

type limitInput struct {
	OfPlayer

	Body protection.LimitRequest
}

func (g operatorRoutes) protect(ctx context.Context, op operator, in *limitInput) (*protection.Protection, error) {
	player, err := op.Player(ctx, in.Player)
	if err != nil {
		return nil, err
	}
	return g.protection.Protect(ctx, op.Actor(), player.ID, in.Body)
}

type operatorsTransaction struct {
	NewTransaction

	Player string `json:"player" doc:"Your own id for the player."`
}

func (g operatorRoutes) pay(ctx context.Context, op operator, in *struct{ Body operatorsTransaction }) (wire.OwnedTransaction, error) {
	player, err := op.Player(ctx, in.Body.Player)
	if err != nil {
		return wire.OwnedTransaction{}, err
	}
	payment, err := in.Body.paymentFor(player.ID)
	if err != nil {
		return wire.OwnedTransaction{}, err
	}
	payment.ByOperator = true
	made, err := g.cashier.Pay(ctx, payment)
	owner := wire.Owner{Player: player.ExternalID, PlayerID: int64(player.ID)}
	return wire.OwnedTransaction{Owner: owner, Transaction: history.Transaction(made)}, err
}

type transactionInput struct {
	ID string `path:"id"`
}

func (g operatorRoutes) transaction(ctx context.Context, _ operator, in *transactionInput) (wire.OwnedTransaction, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.OwnedTransaction, error) {
		payment, err := cashier.OperatorsPayment(tx, in.ID)
		if err != nil {
			return wire.OwnedTransaction{}, err
		}
		return history.OwnedTransaction(tx, payment)
	})
}

func (g operatorRoutes) allTransactions(ctx context.Context, _ operator, page *history.FeedPage) (wire.AllTransactions, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AllTransactions, error) { return history.AllTransactions(tx, g.era, *page) })
}

func (g operatorRoutes) allRounds(ctx context.Context, _ operator, page *history.FeedPage) (wire.AllRounds, error) {
	last, err := g.store.LastFinalResult(ctx)
	if err != nil {
		return wire.AllRounds{}, err
	}
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AllRounds, error) { return history.AllRounds(tx, g.era, *page, last) })
}
