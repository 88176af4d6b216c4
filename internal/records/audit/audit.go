// Package audit replays every journal from its first entry and checks the ledger and the records against it.
package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// mostFindings keeps the report of a badly damaged database readable.
const mostFindings = 100

// Report is what an audit looked at and what it found. It quotes no event, since events hold secrets.
type Report struct {
	Inventory

	Accounts int
	// Findings is empty if everything agrees.
	Findings []string
}

type audit struct {
	Report

	tx *store.Tx
	// stored is what the replay must arrive at.
	stored   moment
	replayed replayedAccounts
	// staked is what the games say that their stakes accounts hold.
	staked   map[ledger.Account]money.Amount
	readings readings
	turnover turnover.Daily
	// paid is what the players of each corrected round have had back so far.
	paid map[store.RoundID]map[ledger.PlayerID]money.Amount
}

// Run audits the database as it is at one moment, so play can go on. Its error means that it could not look.
func Run(ctx context.Context, db *store.Store, games []*game.Game) (Report, error) {
	stored, err := store.Get(ctx, db, func(tx *store.Tx) (moment, error) { return readMoment(tx, games) })
	if err != nil {
		return Report{}, err
	}
	a := &audit{
		stored: stored, readings: readings{}, turnover: turnover.Daily{}, paid: map[store.RoundID]map[ledger.PlayerID]money.Amount{},
		replayed: replayedAccounts{}, staked: map[ledger.Account]money.Amount{},
	}
	if err := db.Browse(ctx, a.check); err != nil {
		return Report{}, err
	}
	return a.Report, nil
}

func (a *audit) check(tx *store.Tx) error {
	a.tx = tx
	a.checkBooks()
	if err := a.checkPayments(); err != nil {
		return err
	}
	a.checkAccounts()
	a.checkTurnover()
	if err := a.checkHistories(); err != nil {
		return err
	}
	a.checkInventory()
	return nil
}

func (a *audit) found(format string, args ...any) {
	if len(a.Findings) < mostFindings {
		a.Findings = append(a.Findings, fmt.Sprintf(format, args...))
	}
}

func (a *audit) checkBooks() {
	for _, book := range a.stored.books {
		if err := a.replay(book); err != nil {
			a.found("%s cannot be replayed: %v", store.BookName(book.Place), err)
		}
	}
}

func (a *audit) checkPayments() error {
	return a.tx.EachPayment(a.stored.lastPayment, func(p store.Payment) error { return a.checkTransfers(p.Book(), p.Number, p.Transfer()) })
}

// checkTurnover compares the stored turnover with the replay's, and its GGR with the ledger.
func (a *audit) checkTurnover() {
	a.turnover.DropEmpty()
	if !maps.Equal(a.stored.turnover, a.turnover) {
		a.found("the sums for the reports differ from the replay")
	}
	if r := reports.Reconcile(a.stored.turnover, a.stored.holdings); !r.Agrees() {
		a.found("the reports have the house gain %s, and it holds %s with the pools and without the debts", r.GGR, r.Ledger.Gain())
	}
}

// checkTransfers compares the ledger with what an entry or a payment must have moved.
func (a *audit) checkTransfers(book string, entry int64, due ...ledger.Transfer) error {
	stored, err := a.tx.Transfers(book, entry)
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

// checkHistories looks at the histories as they are now. That takes one statement, which sees one moment.
func (a *audit) checkHistories() error {
	players, err := BrokenHistories(a.tx)
	for _, player := range players {
		a.found("player %d's history does not follow from their results", player)
	}
	return err
}

func (a *audit) checkInventory() {
	if a.stored.inventory != a.Inventory {
		a.found("the database holds %+v, and the replay accounts for %+v", a.stored.inventory, a.Inventory)
	}
}
