package audit

import (
	"bytes"
	"errors"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/proof"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// unknownBalance stands in for a player's balance after a round, which the audit does not compare. That balance depends on
// the order of the steps in different books, and no single journal knows it.
func unknownBalance(ledger.Account) money.Amount { return 0 }

func sameResult(x, y store.Result) bool {
	return x.Purse == y.Purse && slices.Equal(x.Bets, y.Bets) && bytes.Equal(x.Detail, y.Detail)
}

func (a *audit) checkDisclosure(entry store.Entry, due game.Disclosure) {
	if due.Text == "" {
		return
	}
	a.Disclosures++
	stored, err := proof.DisclosureOf(a.tx, fair.CommitmentOf(due.Text))
	if err != nil || stored.Disclosure != due || stored.Book != entry.Book {
		a.found("%s, entry %d: the seed that it spent is not disclosed", entry.Book, entry.Number)
	}
}

func (a *audit) checkPrize(entry store.Entry, due game.Prize) {
	if due.Player == 0 {
		return
	}
	a.Prizes++
	stored, err := prizeOf(a.tx, entry)
	if err != nil || stored.Prize != due || !stored.At.Equal(entry.At) {
		a.found("%s, entry %d: the list of winners does not have its prize", entry.Book, entry.Number)
	}
}

func (a *audit) checkIncident(entry store.Entry, due game.Incident) {
	if due.Kind == "" {
		return
	}
	a.Incidents++
	stored, err := incidentOf(a.tx, entry)
	if err != nil || stored != store.NewIncident(entry, due) {
		a.found("%s, entry %d: the log does not have its %s", entry.Book, entry.Number, due.Kind)
	}
}

// checkCorrection compares a stored correction with the one that the replay has made, and restates the replay's turnover.
func (a *audit) checkCorrection(entry store.Entry, made *game.Correction) error {
	if made == nil {
		return nil
	}
	due, dueErr := store.NewCorrection(entry, made, unknownBalance)
	stored, storedErr := a.tx.Corrections(due.Round)
	results, resultsErr := a.tx.Results(due.Round, due.Entry)
	firstPaid, err := a.tx.Results(due.Round, 0)
	if err := errors.Join(dueErr, storedErr, resultsErr, err); err != nil {
		return err
	}
	a.Corrections++
	a.Results += int64(len(results))
	sameResults := slices.EqualFunc(results, due.Results, sameResult)
	// A correction is read from the store without its results.
	due.Results = nil
	isStored := slices.ContainsFunc(stored, func(c store.Correction) bool { return reflect.DeepEqual(c, due) })
	if !sameResults || !isStored {
		a.found("round %s: its correction differs from the replay", due.Round)
	}
	if due.HasRecord() {
		firstPaid = slices.DeleteFunc(firstPaid, func(r store.Result) bool { return len(r.Bets) == 0 })
		a.checkStakes(due.Round, firstPaid, made.Changes)
		if err := a.notePaid(due, firstPaid, stored); err != nil {
			return err
		}
		a.checkDifferences(due.Round, made.Changes)
	}
	return a.tx.Restate(a.turnover, a.stored.calendar, due)
}

// checkStakes checks that a correction settles the round's own stakes. Its event has a copy of them, which could be damaged.
func (a *audit) checkStakes(round store.RoundID, firstPaid []store.Result, changes []game.Change) {
	sameStake := func(x, y game.SettledBet) bool { return x.Bet == y.Bet && x.Stake == y.Stake }
	sameStakes := func(r store.Result, c game.Change) bool {
		return r.Purse == c.Purse() && slices.EqualFunc(r.Bets, c.Bets, sameStake)
	}
	if !slices.EqualFunc(firstPaid, changes, sameStakes) {
		a.found("round %s: its correction has other stakes than the round", round)
	}
}

// notePaid works out what a round's players had been paid before a correction, when the replay meets the round's first. There are
// earlier ones among those stored only if the audit has started from an opening.
func (a *audit) notePaid(correction store.Correction, settled []store.Result, stored []store.Correction) error {
	if a.paid[correction.Round] != nil {
		return nil
	}
	paid := map[ledger.PlayerID]money.Amount{}
	a.paid[correction.Round] = paid
	for _, earlier := range stored {
		if earlier.Entry >= correction.Entry || !earlier.HasRecord() {
			continue
		}
		var err error
		if settled, err = a.tx.SettledResults(earlier.Round, earlier.Entry); err != nil {
			return err
		}
	}
	for _, result := range settled {
		_, paid[result.Player] = game.Totals(result.Bets)
	}
	return nil
}

// checkDifferences checks that a correction brings what each player has been paid for the round to what they are now due.
// This finds a difference that was paid twice.
func (a *audit) checkDifferences(round store.RoundID, changes []game.Change) {
	paid := a.paid[round]
	for _, change := range changes {
		_, due := game.Totals(change.Bets)
		paid[change.Player] += change.Difference
		if paid[change.Player] != due {
			a.found("round %s: player %d was paid %s with its corrections, and is due %s", round, change.Player, paid[change.Player], due)
		}
	}
}
