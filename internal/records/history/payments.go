package history

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Transactions returns a page of a player's deposits and withdrawals.
func Transactions(tx *store.Tx, player ledger.PlayerID, page Page) (wire.Transactions, error) {
	payments, err := tx.Payments(player, page.Cursor.position, page.Limit+1)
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

// OwnedTransaction returns a payment as the operator sees it, which is with the ids of its player.
func OwnedTransaction(tx *store.Tx, p store.Payment) (wire.OwnedTransaction, error) {
	owner, err := ownerOf(tx, p.Player)
	return wire.OwnedTransaction{Owner: owner, Transaction: Transaction(p)}, err
}
