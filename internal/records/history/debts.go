package history

import (
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const mostDebtsShown = 1000

// Debts returns who owes what, the largest debt first.
func Debts(tx *store.Tx) (wire.Debts, error) {
	stored, err := tx.Debts(mostDebtsShown)
	debts := wire.Debts{Debts: []wire.Debt{}}
	for _, debt := range stored {
		debts.Debts = append(debts.Debts, wire.Debt{
			Player: int64(debt.Player), Nickname: debt.Nickname, Tag: debt.Player.Tag(), Amount: debt.Amount,
		})
	}
	return debts, err
}
