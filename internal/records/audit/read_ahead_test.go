package audit

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestAWindowHasAllRowsOfANumberWhereverItsPagesEnd(t *testing.T) {
	db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToServe)
	gametest.Must(t, err)
	defer db.Close()
	// The first page ends among the rows of number 2. Number 4 has more than a page, and 3 and 6 have none.
	sizes := map[int64]int{1: pageRows - 1, 2: 2, 3: 0, 4: pageRows + 1, 5: 1, 6: 0}
	gametest.Must(t, db.Write(t.Context(), func(tx *store.Tx) error {
		rows := store.NewBulkRows(0, "book TEXT, number BIGINT")
		for number, size := range sizes {
			for range size {
				rows.Add("t", number)
			}
		}
		gametest.Must(t, errors.Join(tx.Exec(`CREATE TABLE numbered (book TEXT, number BIGINT)`), tx.Insert("numbered", rows, "")))
		const query = `SELECT number FROM numbered WHERE book = ? AND number BETWEEN ? AND ? ORDER BY number LIMIT ?`
		var ahead window[struct{}]
		for _, number := range slices.Sorted(maps.Keys(sizes)) {
			found, err := ahead.at(tx, "t", number, query, func(*struct{}) []any { return nil })
			if err != nil || len(found) != sizes[number] {
				t.Errorf("number %d has %d rows, %v", number, len(found), err)
			}
		}
		return nil
	}))
}
