package history

import (
	"cmp"
	"math"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// PaymentsAfter returns all players' payments that follow the one with that serial, oldest first.
func PaymentsAfter(tx *store.Tx, serial int64, limit int) ([]store.Payment, error) {
	return store.List(tx, store.SelectPayments+`WHERE serial > ? ORDER BY serial LIMIT ?`, []any{serial, limit}, store.PaymentColumns)
}

// Transactions returns a page of a player's deposits and withdrawals, newest first.
func Transactions(tx *store.Tx, player ledger.PlayerID, page Page) (wire.Transactions, error) {
	const query = store.SelectPayments + `WHERE player_id = ? AND number <= ? ORDER BY number DESC LIMIT ?`
	start := cmp.Or(page.Cursor.position, math.MaxInt64)
	payments, err := store.List(tx, query, []any{player, start, page.Limit + 1}, store.PaymentColumns)
	list := wire.Transactions{Transactions: []wire.Transaction{}}
	payments, list.Next = cutToPage(page, payments, func(p store.Payment) int64 { return p.Number })
	for _, payment := range payments {
		list.Transactions = append(list.Transactions, Transaction(payment))
	}
	return list, err
}

// Transaction returns a payment as its player sees it.
func Transaction(p store.Payment) wire.Transaction {
	return wire.Transaction{ID: p.ID, Type: string(p.Reason), Amount: p.Amount, Balance: p.Balance, At: p.At}
}
