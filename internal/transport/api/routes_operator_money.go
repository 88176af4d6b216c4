package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
)

// operatorMoneyRoutes let an operator's server move its players' money, and read its feeds and statements.
type operatorMoneyRoutes struct {
	store      *store.Store
	cashier    cashier.Cashier
	statements *statements.Keeper
}

func (g operatorMoneyRoutes) addTo(rt *router) {
	const transactions = " /operator/transactions"
	handleOperator(rt, "POST"+transactions, "pay-player", "Deposit or withdraw, once for each id", g.pay)
	handleOperator(rt, "GET"+transactions+"/{id}", "get-transaction", "Look a transaction up", g.transaction)
	handleOperator(rt, "GET"+transactions, "list-all-transactions", "Your players' transactions, oldest first", g.allTransactions)
	handleOperator(rt, "GET /operator/rounds", "list-all-rounds", "Your players' rounds, oldest first", g.allRounds)
	handleOperator(rt, "GET /operator/protection", "list-protection-changes", "Your players' limits and breaks, oldest first", g.protection)
	handleOperator(rt, "GET /operator/statements/{month}", "get-statement", "Your statement for a month", g.statement)
}

type operatorsTransaction struct {
	NewTransaction
	Player string `json:"player" doc:"Your own id for the player."`
}

func (g operatorMoneyRoutes) pay(ctx context.Context, op operator, in *struct{ Body operatorsTransaction }) (wire.OwnedTransaction, error) {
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
	return wire.OwnedTransaction{Owner: op.feeds.OwnerOf(player), Transaction: history.Transaction(made)}, err
}

type transactionInput struct {
	ID string `path:"id"`
}

func (g operatorMoneyRoutes) transaction(ctx context.Context, op operator, in *transactionInput) (wire.OwnedTransaction, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.OwnedTransaction, error) {
		payment, err := cashier.OperatorsPayment(tx, op.Operator.ID, in.ID)
		if err != nil {
			return wire.OwnedTransaction{}, err
		}
		player, err := tx.Player(payment.Player)
		return wire.OwnedTransaction{Owner: op.feeds.OwnerOf(player), Transaction: history.Transaction(payment)}, err
	})
}

func (g operatorMoneyRoutes) allTransactions(ctx context.Context, op operator, page *history.FeedPage) (wire.AllTransactions, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AllTransactions, error) { return op.feeds.Transactions(tx, *page) })
}

func (g operatorMoneyRoutes) allRounds(ctx context.Context, op operator, page *history.RoundsPage) (wire.AllRounds, error) {
	last, err := g.store.LastFinalResult(ctx)
	if err != nil {
		return wire.AllRounds{}, err
	}
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AllRounds, error) { return op.feeds.Rounds(tx, *page, last) })
}

func (g operatorMoneyRoutes) protection(ctx context.Context, op operator, page *history.FeedPage) (wire.AllProtectionChanges, error) {
	return store.Get(ctx, g.store, func(tx *store.Tx) (wire.AllProtectionChanges, error) { return op.feeds.ProtectionChanges(tx, *page) })
}

// OfMonth is the part of a request that names a statement's month.
type OfMonth struct {
	Month string `path:"month" example:"2026-12"`
}

func (g operatorMoneyRoutes) statement(ctx context.Context, op operator, in *OfMonth) (wire.Statement, error) {
	return g.statements.Statement(ctx, op.Operator.ID, in.Month)
}
