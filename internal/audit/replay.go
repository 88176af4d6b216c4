package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/fair"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// replay works out each entry's money and records again, under the settings that the journal itself holds.
func (a *audit) replay(book store.Book) (err error) {
	// A game may assume that its events come in a possible order, and those of a damaged journal do not.
	defer func() {
		if recover() != nil {
			err = errors.New("its events are in an impossible order")
		}
	}()
	i := slices.IndexFunc(a.games, func(g *game.Game) bool { return g.Name == book.Game })
	if i < 0 {
		return fmt.Errorf("this Sabot has no game %q", book.Game)
	}
	g := a.games[i]
	snapshot, err := a.tx.Snapshot(store.BookName(book.Place))
	if err != nil {
		return err
	}
	if snapshot.Entry > book.Entries {
		return errors.New("its snapshot is ahead of its journal")
	}
	state := g.New(book.Place)
	err = a.tx.Replay(book, 0, func(entry store.Entry) error {
		if err := a.replayEntry(g, state, entry); err != nil || entry.Number != snapshot.Entry {
			return err
		}
		return a.checkSnapshot(g, book.Place, state, snapshot)
	})
	a.staked[ledger.Stakes(book.Table)] += state.Status().Stakes
	if err == nil && book.Busy != state.Status().Busy {
		a.found("%s: whether it holds players' money is stored wrongly", snapshot.Book)
	}
	return err
}

func (a *audit) replayEntry(g *game.Game, state game.State, entry store.Entry) error {
	step, err := entry.Step(g)
	if err != nil {
		return err
	}
	outcome, err := state.Outcome(step)
	if err != nil {
		return err
	}
	state.Apply(step)
	if a.Entries++; entry.By != game.TheTable {
		a.Receipts++
	}
	a.checkDisclosure(entry, outcome.Disclosure)
	a.checkPrize(entry, outcome.Prize)
	a.readings.note(outcome)
	if err := a.checkTransfers(entry.Book, entry.Number, outcome.Transfers...); err != nil || outcome.Ended == nil {
		return err
	}
	// A balance after a round depends on how the books interleaved, which no single journal knows.
	due, err := store.NewRound(entry.Book, entry.At, outcome.Ended, func(ledger.Account) money.Amount { return 0 })
	if err != nil {
		return err
	}
	return a.checkRound(due)
}

func (a *audit) checkDisclosure(entry store.Entry, due game.Disclosure) {
	if due.Text == "" {
		return
	}
	a.Disclosures++
	if stored, err := a.tx.Disclosure(fair.CommitmentOf(due.Text)); err != nil || stored.Disclosure != due || stored.Book != entry.Book {
		a.found("%s, entry %d: the seed that it spent is not disclosed", entry.Book, entry.Number)
	}
}

func (a *audit) checkPrize(entry store.Entry, due game.Prize) {
	if due.Player == 0 {
		return
	}
	a.Prizes++
	if stored, err := a.tx.Prize(entry.Book, entry.Number); err != nil || stored.Prize != due || !stored.At.Equal(entry.At) {
		a.found("%s, entry %d: the list of winners does not have its prize", entry.Book, entry.Number)
	}
}

func (a *audit) checkRound(due store.Round) error {
	stored, err := a.tx.Round(due.ID)
	if errors.Is(err, store.ErrNotFound) {
		a.found("round %s has no record", due.ID)
		return nil
	} else if err != nil {
		return err
	}
	if stored.Results, err = a.tx.Results(due.ID); err != nil {
		return err
	}
	a.Rounds++
	a.Results += int64(len(stored.Results))
	sameRecord := bytes.Equal(stored.Record, due.Record) && bytes.Equal(stored.Terms, due.Terms)
	if !sameRecord || stored.Void != due.Void || !stored.EndedAt.Equal(due.EndedAt) {
		a.found("round %s: its record differs from the replay", due.ID)
	}
	sameResult := func(x, y store.Result) bool {
		return x.Player == y.Player && slices.Equal(x.Bets, y.Bets) && bytes.Equal(x.Detail, y.Detail)
	}
	if !slices.EqualFunc(stored.Results, due.Results, sameResult) {
		a.found("round %s: the players' results differ from the replay", due.ID)
	}
	return nil
}

func (a *audit) checkSnapshot(g *game.Game, place game.Place, replayed game.State, snapshot store.Snapshot) error {
	// Written out again by this program, a snapshot from an older one compares like with like.
	restored, err := g.Restore(place, snapshot.State)
	if err != nil {
		return err
	}
	stored, storedErr := json.Marshal(restored)
	due, dueErr := json.Marshal(replayed)
	if !bytes.Equal(stored, due) {
		a.found("%s: the snapshot at entry %d differs from the replay", snapshot.Book, snapshot.Entry)
	}
	return errors.Join(storedErr, dueErr)
}
