package cashier

import (
	"errors"
	"fmt"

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

// lockID makes the payments with one id wait for each other, so that a repeat finds the first.
func lockID(tx *store.Tx, p store.Payment) error {
	owner := fmt.Sprint("player ", p.Player)
	if p.ByOperator {
		owner = "operator " + p.Operator
	}
	return tx.Lock(fmt.Sprintf("payment %s %q", owner, p.ID))
}

// nextNumber returns the number for a player's next payment. Their account must be locked.
func nextNumber(tx *store.Tx, player ledger.PlayerID) (number int64, err error) {
	err = tx.One(`SELECT coalesce(max(number), 0) + 1 FROM payments WHERE player_id = ?`, []any{player}, &number)
	return number, err
}

// book moves the money of some payments if the ledger allows it, and stores them. Each is for another player, who is new or whose account
// is locked, and has its number already. It fills in their serials, their times and the balances after them.
func book(tx *store.Tx, payments ...*store.Payment) error {
	var accounts []ledger.Account
	for _, p := range payments {
		accounts = append(accounts, ledger.Cashier.In(p.Currency), ledger.Player(p.Player))
	}
	if err := tx.TakeTurnToNumber(); err != nil {
		return err
	}
	sheet, err := tx.Sheet(accounts...)
	if err != nil {
		return err
	}
	changes := store.NewBulkRows(len(payments), "player BIGINT, change BIGINT")
	var entries []store.Entry
	for _, p := range payments {
		before := sheet.Balance(ledger.Player(p.Player)).Amount
		if err := sheet.Post(p.Transfer()); err != nil {
			return err
		}
		p.At = store.Now()
		p.Balance = sheet.Balance(ledger.Player(p.Player)).Amount
		changes.Add(p.Player, p.Balance-before)
		entries = append(entries, store.Entry{Book: p.Book(), Number: p.Number, Transfers: []ledger.Transfer{p.Transfer()}})
	}
	// The office shows this sum beside the balance.
	const addPaidIn = `UPDATE players SET paid_in = paid_in + change FROM bulk_rows WHERE id = player`
	return tx.Together(func() error {
		return errors.Join(insertPayments(tx, payments), tx.ExecWith(changes, addPaidIn), tx.SavePosted(sheet, entries...))
	})
}

// insertPayments fills in each payment's Serial.
func insertPayments(tx *store.Tx, payments []*store.Payment) error {
	rows := store.NewBulkRows(len(payments), "player BIGINT, number BIGINT, by_operator BIGINT, id BYTEA, reason TEXT, amount BIGINT, "+
		"balance BIGINT, at BIGINT, operator TEXT, currency TEXT")
	byPlayer := map[ledger.PlayerID]*store.Payment{}
	for _, p := range payments {
		rows.Add(p.Player, p.Number, p.ByOperator, []byte(p.ID), p.Reason, p.Amount, p.Balance, p.At.UnixMilli(), p.Operator, p.Currency.String())
		byPlayer[p.Player] = p
	}
	const query = `
		INSERT INTO payments (player_id, number, by_operator, id, reason, amount, balance, at, operator_id, currency)
		SELECT * FROM bulk_rows RETURNING player_id, serial`
	var player ledger.PlayerID
	var serial int64
	return tx.EachWith(rows, query, []any{&player, &serial}, func() error {
		byPlayer[player].Serial = serial
		return nil
	})
}

// OperatorsPayment returns the payment that the operator has made under an id of its own, or refuses an id that it has not used.
func OperatorsPayment(tx *store.Tx, operator, id string) (store.Payment, error) {
	payment, err := findOperatorsPayment(tx, operator, id)
	if errors.Is(err, store.ErrNotFound) {
		return payment, refusal.NotFound("unknown_transaction", "No transaction %.70q has been made.", id)
	}
	return payment, err
}
