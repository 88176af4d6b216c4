package history

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const mostDebtsShown = 1000

// Debts returns who owes what, by currency and then the largest debt first. With an operator, it lists only that one's players.
func Debts(tx *store.Tx, operator string) (wire.Debts, error) {
	const query = `
		SELECT id, nickname, -balance, players.currency FROM accounts JOIN players ON id = player_id
		WHERE kind = 'debt' AND balance < 0 AND CAST(? AS TEXT) IN ('', operator_id) ORDER BY players.currency, balance, id LIMIT ?`
	debts, err := store.List(tx, query, []any{operator, mostDebtsShown}, func(d *wire.Debt) []any {
		return []any{&d.Player, &d.Nickname, &d.Amount, store.TextColumn(&d.Currency)}
	})
	for i := range debts {
		debts[i].Tag = ledger.PlayerID(debts[i].Player).Tag()
	}
	return wire.Debts{Debts: debts}, err
}

// RoundOfDebt returns the round whose amendment last added to a player's debt, or "" if none has.
func RoundOfDebt(tx *store.Tx, player ledger.PlayerID) (string, error) {
	const query = `
		SELECT i.book, i.round FROM incidents i CROSS JOIN results r
		WHERE i.debts > 0 AND r.book = i.book AND r.round = i.round AND r.correction = i.entry AND r.player_id = ?
			AND r.detail LIKE '%"on_debt":"-%' ORDER BY i.id DESC LIMIT 1`
	var id store.RoundID
	if err := tx.One(query, []any{player}, &id.Book, &id.Number); err != nil {
		return "", store.IgnoreNotFound(err)
	}
	return id.String(), nil
}
