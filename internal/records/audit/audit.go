// Package audit replays every journal from its first entry and checks the ledger and the records against it.
package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"golang.org/x/sync/errgroup"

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

// audit is one run, or a part of it that has a goroutine of its own. Its Report counts the rows that it has accounted for so far.
type audit struct {
	Report
	tx    *store.Tx
	rows  rowQueue
	ahead struct {
		transfers window[ledger.Transfer]
		rounds    window[store.Round]
		results   window[storedResult]
		calls     window[walletCall]
	}

	// opening is what the replay starts from, and stored is what it must arrive at.
	opening  Opening
	stored   moment
	replayed replayedAccounts
	// staked is what the games say that their stakes accounts hold.
	staked map[ledger.Account]money.Amount
	// undebited is what the games say that each wallet player has staked and not yet been charged.
	undebited map[ledger.PlayerID]money.Amount
	readings  readings
	turnover  turnover.Daily
	// paid is what each player of a corrected round has been paid for it, with the corrections that have been replayed so far.
	paid map[store.RoundID]map[ledger.PlayerID]money.Amount
}

// Run audits the database as it was when the audit began, so play can go on meanwhile. Damage is listed in the report's
// Findings. An error means that the database could not be read.
func Run(ctx context.Context, db *store.Store, games []*game.Game) (Report, error) {
	return RunFrom(ctx, db, games, Opening{})
}

// RunFrom is [Run] for only what has happened since an opening. The report counts only those entries, rounds and transfers.
func RunFrom(ctx context.Context, db *store.Store, games []*game.Game, opening Opening) (Report, error) {
	stored, err := store.Get(ctx, db, func(tx *store.Tx) (moment, error) { return readMoment(tx, games) })
	if err != nil {
		return Report{}, err
	}
	a := &audit{
		opening: opening, stored: stored, readings: readings{}, turnover: turnover.Daily{},
		paid:     map[store.RoundID]map[ledger.PlayerID]money.Amount{},
		replayed: replayedAccounts{}, staked: map[ledger.Account]money.Amount{}, undebited: map[ledger.PlayerID]money.Amount{},
	}
	if err := a.check(ctx, db); err != nil {
		return Report{}, err
	}
	a.Entries -= opening.Inventory.Entries
	a.Rounds -= opening.Inventory.Rounds
	a.Transfers -= opening.Inventory.Transfers
	return a.Report, nil
}

// check runs three parts beside each other: the replay, the comparison of its rows with the stored ones, and the checks that need
// no replay.
func (a *audit) check(ctx context.Context, db *store.Store) error {
	a.open()
	parts, ctx := errgroup.WithContext(ctx)
	start := func(part *audit, work func() error) {
		parts.Go(func() error {
			return db.Browse(ctx, func(tx *store.Tx) error {
				part.tx = tx
				return work()
			})
		})
	}
	a.rows = newRowQueue(ctx)
	rows := &audit{opening: a.opening, stored: a.stored, replayed: a.replayed}
	others := &audit{opening: a.opening, stored: a.stored}
	start(others, others.checkWithoutReplay)
	start(rows, func() error {
		rows.checkRows(a.rows)
		return rows.checkPayments()
	})
	parts.Go(func() error {
		defer close(a.rows.due)
		return db.Browse(ctx, a.checkBooks)
	})
	if err := parts.Wait(); err != nil {
		return err
	}
	a.include(rows.Report)
	a.checkAccounts()
	a.checkTurnover()
	a.include(others.Report)
	a.checkInventory()
	return nil
}

// include adds what another part has counted and found.
func (a *audit) include(part Report) {
	a.Transfers += part.Transfers
	a.Rounds += part.Rounds
	a.Results += part.Results
	for _, finding := range part.Findings {
		a.found("%s", finding)
	}
}

func (a *audit) checkWithoutReplay() error {
	return errors.Join(a.checkWholeHistory(), a.checkGuards(), a.checkBreaks(), a.checkErasures(), a.checkLogTexts())
}

// checkWholeHistory makes the checks that must read every result, unless the audit starts from an opening.
func (a *audit) checkWholeHistory() error {
	if a.opening.Entries != nil {
		return nil
	}
	a.checkStatements()
	return errors.Join(a.checkHistories(), a.checkWalletRounds())
}

// found adds a finding to the report.
func (a *audit) found(format string, args ...any) {
	if len(a.Findings) < mostFindings {
		a.Findings = append(a.Findings, fmt.Sprintf(format, args...))
	}
}

func (a *audit) checkBooks(tx *store.Tx) error {
	a.tx = tx
	a.checkNoBookIsLost()
	for _, book := range a.stored.books {
		if err := a.replay(book); err != nil {
			a.found("%s cannot be replayed: %v", store.BookName(book.Place), err)
		}
	}
	return a.rows.running.Err()
}

// checkTurnover compares the stored turnover with the replay's, and its GGR with the ledger.
func (a *audit) checkTurnover() {
	a.turnover.DropEmpty()
	if !maps.Equal(a.stored.turnover, a.turnover) {
		a.found("the sums for the reports differ from the replay")
	}
	for _, r := range reports.Reconcile(a.stored.turnover, a.stored.holdings) {
		if !r.Agrees() {
			gain := strings.TrimSpace(r.GGR.String() + " " + r.Currency.String())
			a.found("the reports have the house gain %s, and it holds %s with the pools and without the debts", gain, r.Ledger.GGR())
		}
	}
}

// checkStatements compares the statements with the results, which the replay has checked.
func (a *audit) checkStatements() {
	operators, err := a.stored.statements.Differing(a.tx)
	if err != nil {
		a.found("the statements cannot be checked: %v", err)
	}
	for _, operator := range operators {
		a.found("the statements of the operator %q differ from its players' results", operator)
	}
}

// checkHistories checks the players' histories as they are now, and not as they were when the audit began. That is safe
// during play, because the check is a single SQL statement and so sees a consistent database.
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
