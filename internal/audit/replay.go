package audit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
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
	name := store.BookName(book.Place)
	marks, err := a.tx.Bookmarks(name)
	snapshot := marks[name].Snapshot
	if err := cmp.Or(err, marks[name].Damage); err != nil {
		return err
	}
	if snapshot.Entry > book.Entries {
		return errors.New("its snapshot is ahead of its journal")
	}
	state := g.New(book.Place)
	err = a.tx.Replay(book, 0, func(entry store.Entry) error {
		if err := a.replayEntry(g, book.Table, state, entry); err != nil || entry.Number != snapshot.Entry {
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

func (a *audit) replayEntry(g *game.Game, table string, state game.State, entry store.Entry) error {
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
	a.checkIncident(entry, outcome.Incident)
	a.readings.note(outcome)
	a.takings.Add(table, entry.At, outcome.Takings)
	if err := a.checkCorrection(entry, outcome.Correction); err != nil {
		return err
	}
	if err := a.checkTransfers(entry.Book, entry.Number, outcome.Transfers...); err != nil || outcome.Ended == nil {
		return err
	}
	due, err := store.NewRound(entry.Book, entry.At, outcome.Ended, unknownBalance)
	if err != nil {
		return err
	}
	return a.checkRound(due)
}

func (a *audit) checkSnapshot(g *game.Game, place game.Place, replayed game.State, snapshot store.Snapshot) error {
	// Written out again by this program, a snapshot from an older one compares like with like.
	restored, err := g.Load(place, snapshot.State)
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
