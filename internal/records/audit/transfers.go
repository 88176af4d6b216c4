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
		stored, err := transfersOf(a.tx, page)
		if err != nil {
			return err
		}
		for _, payment := range page {
			if payment.Serial > a.stored.lastPayment {
				return nil
			}
			a.checkTransfers(payment.Book(), payment.Number, stored[payment.Serial], []ledger.Transfer{payment.Transfer()})
			after = payment.Serial
		}
	}
}

const transferFields = `from_account, to_account, amount, reason`

func transferColumns(t *ledger.Transfer) []any {
	return []any{store.AccountColumn(&t.From), store.AccountColumn(&t.To), &t.Amount, (*string)(&t.Reason)}
}

// transfersOf returns the stored transfers of some payments, by each payment's serial.
func transfersOf(tx *store.Tx, payments []store.Payment) (map[int64][]ledger.Transfer, error) {
	asked := store.NewBulkRows(len(payments), "payment BIGINT, payer TEXT, number BIGINT")
	for _, p := range payments {
		asked.Add(p.Serial, p.Book(), p.Number)
	}
	const query = `
		SELECT payment, ` + transferFields + ` FROM bulk_rows CROSS JOIN transfers WHERE book = payer AND entry = number ORDER BY position`
	stored := map[int64][]ledger.Transfer{}
	var serial int64
	var transfer ledger.Transfer
	err := tx.EachWith(asked, query, append([]any{&serial}, transferColumns(&transfer)...), func() error {
		stored[serial] = append(stored[serial], transfer)
		return nil
	})
	return stored, err
}

// checkTransfers compares the stored transfers of a journal entry or a payment with those that it must have made. It also
// books the latter to the replay's balances.
func (a *audit) checkTransfers(book string, entry int64, stored, due []ledger.Transfer) {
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
