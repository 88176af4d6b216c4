package rounds

import (
	"slices"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

func TestARoundsDealersAreFoundAlsoAfterTheClockWasSetBack(t *testing.T) {
	t.Parallel()
	type act struct {
		at    int64
		staff string
	}
	// The clock is set back in the middle of the third round.
	rounds := [][]act{
		{{900, "Ana"}, {901, ""}, {902, "Ana"}},
		{{910, "Ana"}, {911, "Bo"}, {912, "Bo"}, {913, "Ana"}},
		{{920, "Cy"}, {101, "Di"}, {102, "Di"}},
		{{110, "Ed"}, {111, ""}, {112, "Flo"}},
	}
	var entries []store.Entry
	for i, each := range slices.Concat(rounds...) {
		entries = append(entries, store.Entry{Book: "t", Number: int64(i + 1), At: time.UnixMilli(each.at), By: game.Sender{Name: each.staff}})
	}
	db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToPrepare)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Write(t.Context(), func(tx *store.Tx) error {
		book := store.Book{Place: game.Place{Table: "t"}, Entries: int64(len(entries))}
		if err := tx.Save(store.Batch{Books: []store.Book{book}, Entries: entries, Sheet: ledger.NewSheet(nil)}); err != nil {
			return err
		}
		for i, want := range [][]string{{"Ana"}, {"Ana", "Bo", "Ana"}, {"Cy", "Di"}, {"Ed", "Flo"}} {
			round := rounds[i]
			stints, err := stintsOf(tx, "t", time.UnixMilli(round[0].at), time.UnixMilli(round[len(round)-1].at))
			if err != nil || !slices.EqualFunc(stints, want, func(s stint, staff string) bool { return s.staff == staff }) {
				t.Errorf("round %d was dealt by %v, %v, and not by %q", i+1, stints, err, want)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
