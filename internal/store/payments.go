package store

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Payment is a deposit, a withdrawal or a guest's starting balance. The cashier writes payments, and history and the audit read them.
type Payment struct {
	Player ledger.PlayerID
	// Operator and Currency are the player's.
	Operator string
	Currency ledger.Currency
	// Number counts one player's payments from 1.
	Number int64
	// ID is the idempotency key that the player or the operator chose.
	ID         string
	ByOperator bool
	// Serial numbers all players' payments, in the order of their commits.
	Serial int64
	Reason ledger.Reason
	Amount money.Amount
	// Balance is the player's balance after the payment.
	Balance money.Amount
	At      time.Time
}

// hiddenIDPrefix and a hash are longer than any id that is accepted.
const hiddenIDPrefix = "erased:"

// HiddenPaymentID returns what an erasure puts in place of a payment's id that has the player's name in it. The payment is still found
// by the id itself, so a retry moves no money.
func HiddenPaymentID(id string) string {
	if len(id) == len(hiddenIDPrefix)+2*sha256.Size && strings.HasPrefix(id, hiddenIDPrefix) {
		return id
	}
	return fmt.Sprintf("%s%x", hiddenIDPrefix, sha256.Sum256([]byte(id)))
}

// Book returns the book under which the payment's transfer is stored. The payment's Number is the entry.
func (p Payment) Book() string { return fmt.Sprintf("cashier:%d", p.Player) }

// Transfer returns the payment as the ledger sees it.
func (p Payment) Transfer() ledger.Transfer {
	if p.Reason == ledger.Withdrawal {
		return ledger.Transfer{From: ledger.Player(p.Player), To: ledger.Cashier.In(p.Currency), Amount: p.Amount, Reason: p.Reason}
	}
	return ledger.Transfer{From: ledger.Cashier.In(p.Currency), To: ledger.Player(p.Player), Amount: p.Amount, Reason: p.Reason}
}

// SelectPayments starts a query whose rows go into [PaymentColumns].
const SelectPayments = `
	SELECT serial, player_id, number, by_operator, id, reason, amount, balance, at, operator_id, currency FROM payments `

// PaymentColumns returns the fields that a row of [SelectPayments] is scanned into.
func PaymentColumns(p *Payment) []any {
	return []any{
		&p.Serial, &p.Player, &p.Number, &p.ByOperator, &p.ID, &p.Reason, &p.Amount, &p.Balance, TimeColumn(&p.At),
		&p.Operator, TextColumn(&p.Currency),
	}
}
