package store

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Payment is money that came to a player from outside the tables, or left that way.
type Payment struct {
	Player ledger.PlayerID
	// Number counts one player's payments from 1.
	Number int64
	// ID is the caller's name for the payment, by which a second sending is known.
	ID         string
	ByOperator bool
	// Serial counts all payments, in the order of their commits.
	Serial int64
	Reason ledger.Reason
	Amount money.Amount
	// Balance is the player's once the payment was made.
	Balance money.Amount
	At      time.Time
}

// Book returns the name under which the payment's transfer is stored.
func (p Payment) Book() string { return fmt.Sprintf("cashier:%d", p.Player) }

// Transfer returns the payment as the ledger sees it.
func (p Payment) Transfer() ledger.Transfer {
	from, to := ledger.Cashier, ledger.Player(p.Player)
	if p.Reason == ledger.Withdrawal {
		from, to = to, from
	}
	return ledger.Transfer{From: from, To: to, Amount: p.Amount, Reason: p.Reason}
}

const selectPayments = `SELECT serial, player_id, number, by_operator, id, reason, amount, balance, at FROM payments `

func paymentColumns(p *Payment) []any {
	return []any{&p.Serial, &p.Player, &p.Number, &p.ByOperator, &p.ID, &p.Reason, &p.Amount, &p.Balance, TimeColumn(&p.At)}
}

// Pay moves the money if the ledger allows it, and returns the payment with its number and the balance after it.
func (tx *Tx) Pay(p Payment) (Payment, error) {
	sheet, err := tx.Sheet(ledger.Cashier, ledger.Player(p.Player))
	if err != nil {
		return p, err
	}
	before := sheet.Balance(ledger.Player(p.Player)).Amount
	if err := sheet.Post(p.Transfer()); err != nil {
		return p, err
	}
	p.Balance = sheet.Balance(ledger.Player(p.Player)).Amount
	const query = `
		INSERT INTO payments (player_id, number, by_operator, id, reason, amount, balance, at)
		VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM payments WHERE player_id = ?1), ?2, ?3, ?4, ?5, ?6, ?7)
		RETURNING serial, number`
	err = tx.One(query, []any{p.Player, p.ByOperator, []byte(p.ID), p.Reason, p.Amount, p.Balance, p.At.UnixMilli()}, &p.Serial, &p.Number)
	if err != nil {
		return p, err
	}
	if err := tx.Exec(`UPDATE players SET paid_in = paid_in + ? WHERE id = ?`, p.Balance-before, p.Player); err != nil {
		return p, err
	}
	if err := tx.saveTransfers(Entry{Book: p.Book(), Number: p.Number, Transfers: []ledger.Transfer{p.Transfer()}}); err != nil {
		return p, err
	}
	return p, tx.saveSheet(sheet)
}

// Payment returns the payment that a player made with that id.
func (tx *Tx) Payment(player ledger.PlayerID, id string) (p Payment, err error) {
	err = tx.One(selectPayments+`WHERE player_id = ? AND by_operator = 0 AND id = ?`, []any{player, []byte(id)}, paymentColumns(&p)...)
	return p, err
}

// Payments returns a page of a player's payments, newest first, from the number start or, with 0, from the newest.
func (tx *Tx) Payments(player ledger.PlayerID, start int64, limit int) ([]Payment, error) {
	const query = selectPayments + `WHERE player_id = ? AND number <= ? ORDER BY number DESC LIMIT ?`
	return List(tx, query, []any{player, cmp.Or(start, math.MaxInt64), limit}, paymentColumns)
}

// OperatorsPayment returns the payment that the operator made with that id.
func (tx *Tx) OperatorsPayment(id string) (p Payment, err error) {
	err = tx.One(selectPayments+`WHERE by_operator = 1 AND id = ?`, []any{[]byte(id)}, paymentColumns(&p)...)
	return p, err
}

// PaymentsAfter returns all players' payments after a serial, oldest first.
func (tx *Tx) PaymentsAfter(serial int64, limit int) ([]Payment, error) {
	return List(tx, selectPayments+`WHERE serial > ? ORDER BY serial LIMIT ?`, []any{serial, limit}, paymentColumns)
}
