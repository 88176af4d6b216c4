package cashier

import (
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// findOperatorsPayment returns the payment that the operator made with an id, or [store.ErrNotFound].
func findOperatorsPayment(tx *store.Tx, operator, id string) (p store.Payment, err error) {
	const query = store.SelectPayments + `WHERE by_operator = 1 AND operator_id = ? AND id IN (?, ?)`
	err = tx.One(query, []any{operator, []byte(id), []byte(store.HiddenPaymentID(id))}, store.PaymentColumns(&p)...)
	return p, err
}

// findEarlier returns the payment that was made with the same id, or [store.ErrNotFound]. An operator's ids are unique among all
// its players' payments, and a player's only among their own.
func findEarlier(tx *store.Tx, asked store.Payment) (p store.Payment, err error) {
	if asked.ByOperator {
		return findOperatorsPayment(tx, asked.Operator, asked.ID)
	}
	const query = store.SelectPayments + `WHERE player_id = ? AND by_operator = 0 AND id = ?`
	err = tx.One(query, []any{asked.Player, []byte(asked.ID)}, store.PaymentColumns(&p)...)
	return p, err
}

// book moves the money if the ledger allows it, and stores the payment. It returns the payment with its time, its numbers and the
// balance after it.
func book(tx *store.Tx, p store.Payment) (store.Payment, error) {
	p.At = store.Now()
	account := ledger.Player(p.Player)
	sheet, err := tx.Sheet(ledger.Cashier.In(p.Currency), account)
	if err != nil {
		return p, err
	}
	before := sheet.Balance(account).Amount
	if err := sheet.Post(p.Transfer()); err != nil {
		return p, err
	}
	p.Balance = sheet.Balance(account).Amount
	if err := insertPayment(tx, &p); err != nil {
		return p, err
	}
	// The office shows this sum beside the balance.
	if err := tx.Exec(`UPDATE players SET paid_in = paid_in + ? WHERE id = ?`, p.Balance-before, p.Player); err != nil {
		return p, err
	}
	return p, tx.SavePosted(sheet, p.Book(), p.Number, p.Transfer())
}

// insertPayment fills in the payment's Serial and Number.
func insertPayment(tx *store.Tx, p *store.Payment) error {
	const query = `
		INSERT INTO payments (player_id, number, by_operator, id, reason, amount, balance, at, operator_id, currency)
		VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM payments WHERE player_id = ?1), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
		RETURNING serial, number`
	args := []any{p.Player, p.ByOperator, []byte(p.ID), p.Reason, p.Amount, p.Balance, p.At.UnixMilli(), p.Operator, p.Currency.String()}
	return tx.One(query, args, &p.Serial, &p.Number)
}

// OperatorsPayment returns the payment that the operator has made under an id of its own, or refuses an id that it has not used.
func OperatorsPayment(tx *store.Tx, operator, id string) (store.Payment, error) {
	payment, err := findOperatorsPayment(tx, operator, id)
	if errors.Is(err, store.ErrNotFound) {
		return payment, refusal.NotFound("unknown_transaction", "No transaction %.70q has been made.", id)
	}
	return payment, err
}
