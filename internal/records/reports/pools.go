package reports

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Pool is the money that waits for the winner of a progressive prize.
type Pool struct {
	// Name is the owner of the pool's account, such as "jackpot:clubs".
	Name   string
	Amount money.Amount
}

// Pools returns every pool that has ever held money, in the order of their names.
func Pools(tx *store.Tx) ([]Pool, error) {
	const query = `SELECT owner, balance FROM accounts WHERE kind = ? AND version > 0 ORDER BY name`
	return store.List(tx, query, []any{ledger.KindPool.String()}, func(p *Pool) []any { return []any{&p.Name, &p.Amount} })
}
