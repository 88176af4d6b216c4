package history

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const mostDebtsShown = 1000

// Debts returns who owes what, the largest debt first.
func Debts(tx *store.Tx) (wire.Debts, error) {
	const query = `
		SELECT id, nickname, -balance FROM accounts JOIN players ON id = player_id
		WHERE kind = 'debt' AND balance < 0 ORDER BY balance, id LIMIT ?`
	debts, err := store.List(tx, query, []any{mostDebtsShown}, func(d *wire.Debt) []any { return []any{&d.Player, &d.Nickname, &d.Amount} })
	for i := range debts {
		debts[i].Tag = ledger.PlayerID(debts[i].Player).Tag()
	}
	return wire.Debts{Debts: debts}, err
}
