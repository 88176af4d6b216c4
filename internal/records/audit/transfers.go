package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// paymentsAtOnce bounds the payments that are in memory together.
const paymentsAtOnce = 1000

// lastPaymentSerial returns the serial of the latest payment, or 0.
func lastPaymentSerial(tx *store.Tx) (int64, error) {
	var serial int64
	err := tx.One(`SELECT coalesce(max(serial), 0) FROM payments`, nil, &serial)
	return serial, err
}

// checkPayments checks the transfer of every payment that had been made when the audit began.
func (a *audit) checkPayments() error {
	after := cmp.Or(a.opening.LastPayment, math.MinInt64)
	for {
		page, err := history.PaymentsAfter(a.tx, after, paymentsAtOnce)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, payment := range page {
			if payment.Serial > a.stored.lastPayment {
				return nil
			}
			if err := a.checkTransfers(payment.Book(), payment.Number, payment.Transfer()); err != nil {
				return err
			}
			after = payment.Serial
		}
	}
}

// transfersOf returns the stored transfers of one journal entry or payment.
func transfersOf(tx *store.Tx, book string, entry int64) ([]ledger.Transfer, error) {
	const query = `SELECT from_account, to_account, amount, reason FROM transfers WHERE book = ? AND entry = ? ORDER BY position`
	return store.List(tx, query, []any{book, entry}, func(t *ledger.Transfer) []any {
		return []any{store.AccountColumn(&t.From), store.AccountColumn(&t.To), &t.Amount, &t.Reason}
	})
}

// checkTransfers compares the stored transfers of a journal entry or a payment with those that it must have made. It also
// books the latter to the replay's balances.
func (a *audit) checkTransfers(book string, entry int64, due ...ledger.Transfer) error {
	stored, err := transfersOf(a.tx, book, entry)
	if err != nil {
		return err
	}
	// Format 1 has the collection of the stakes after the payouts in one game. [ledger.Book] puts it first.
	if i := slices.IndexFunc(stored, func(t ledger.Transfer) bool { return t.Reason == ledger.Collection }); i > 0 {
		stored = slices.Concat(stored[i:i+1], stored[:i], stored[i+1:])
	}
	if !slices.Equal(stored, due) {
		a.found("%s, entry %d: the ledger has %s", book, entry, firstDifference(stored, due))
	}
	for _, transfer := range due {
		a.replayed.add(transfer)
	}
	a.Transfers += int64(len(stored))
	return nil
}

// firstDifference describes the first transfer in which two lists differ.
func firstDifference(stored, due []ledger.Transfer) string {
	i := 0
	for i < min(len(stored), len(due)) && stored[i] == due[i] {
		i++
	}
	describe := func(transfers []ledger.Transfer) string {
		if i == len(transfers) {
			return "nothing"
		}
		t := transfers[i]
		return fmt.Sprintf("a %s of %s from %s to %s", t.Reason, t.Amount, t.From, t.To)
	}
	return describe(stored) + " where the replay gives " + describe(due)
}
