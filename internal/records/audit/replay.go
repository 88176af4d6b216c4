package audit

import (
	"errors"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// replay works out each entry's money and records again, under the settings that the journal itself holds.
func (a *audit) replay(book bookAtMoment) (err error) {
	// A game may assume that its events come in a possible order, and those of a damaged journal do not.
	defer func() {
		if recover() != nil {
			err = errors.New("its events are in an impossible order")
		}
	}()
	if book.damage != nil {
		return book.damage
	}
	trusted, isOld := a.opening.Entries[store.BookName(book.Place)]
	if isOld && trusted == book.Entries && !book.Busy {
		return nil
	}
	state, after := a.openingState(book)
	err = a.tx.ReplayAsItWas(book.Book, after, func(entry store.Entry) (err error) {
		if entry.Number <= trusted {
			err = entry.ApplyTo(state, book.game)
		} else {
			err = a.replayEntry(book.game, book.Table, state, entry)
		}
		if err != nil || entry.Number != book.snapshotEntry {
			return err
		}
		return a.checkSnapshot(book, state)
	})
	stakes := state.Status().Stakes
	a.staked[ledger.Stakes(book.Table)] += stakes.Part(ledger.Currency{}).Amount
	for _, part := range stakes.Foreign {
		a.staked[ledger.Stakes(book.Table).In(part.Currency)] += part.Amount
	}
	if err == nil && book.Busy != state.Status().Busy {
		a.found("%s: whether it holds players' money is stored wrongly", store.BookName(book.Place))
	}
	return err
}

func (a *audit) replayEntry(g *game.Game, table string, state game.State, entry store.Entry) error {
	step, err := entry.Step(g)
	if err != nil {
		return err
	}
	outcome, err := state.Outcome(step)
	if err != nil {
		return err
	}
	undebited := a.undebitedAmong(state, outcome.Concerns(step.By))
	state.Apply(step)
	a.Entries++
	if entry.By != game.TheTable || g.IsOfTableMove(step.Event) {
		a.Receipts++
	}
	a.checkDisclosure(entry, outcome.Disclosure)
	a.checkPrize(entry, outcome.Prize)
	a.checkIncident(entry, outcome.Incident)
	transfers := ledger.Book(table, outcome.Movements)
	a.readings.note(outcome.Readings, transfers)
	a.turnover.AddAll(table, a.stored.calendar.DateOf(entry.At), outcome.Turnover)
	if err := errors.Join(a.checkCalls(state, entry, undebited, transfers), a.checkCorrection(entry, outcome.Correction)); err != nil {
		return err
	}
	due := dueRows{book: entry.Book, entry: entry.Number, transfers: transfers}
	if outcome.Ended != nil {
		due.round = new(store.Round)
		if *due.round, err = store.NewRound(entry.Book, entry.At, outcome.Ended, unknownBalance); err != nil {
			return err
		}
	}
	return a.rows.add(due)
}

func (a *audit) checkSnapshot(book bookAtMoment, replayed game.State) error {
	digest, err := digestOf(replayed)
	if digest != book.snapshotDigest {
		a.found("%s: the snapshot at entry %d differs from the replay", store.BookName(book.Place), book.snapshotEntry)
	}
	return err
}
