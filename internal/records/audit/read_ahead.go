package audit

import (
	"math"

	"github.com/sabot-games/sabot/internal/store"
)

// pageRows is how many rows a [window] reads at once.
const pageRows = 5000

// window reads what is stored for a book's entries or rounds a page at a time, so that the number of queries does not grow with each
// entry. It has the rows of one book whose numbers are from first to last.
type window[Row any] struct {
	book        string
	first, last int64
	rows        map[int64][]Row
}

// at returns the rows with one number. The query takes a book, the lowest and the highest number, and a limit. It returns the rows in
// the order of their numbers, with the number as the first column.
func (w *window[Row]) at(tx *store.Tx, book string, number int64, query string, columns func(*Row) []any) ([]Row, error) {
	if book == w.book && number >= w.first && number <= w.last {
		return w.rows[number], nil
	}
	err := w.read(tx, query, []any{book, number, int64(math.MaxInt64), pageRows}, pageRows, columns)
	if err == nil && w.last < number {
		// This number alone has more rows than a page.
		err = w.read(tx, query, []any{book, number, number, math.MaxInt32}, math.MaxInt32, columns)
		w.last = number
	}
	if err != nil {
		*w = window[Row]{}
		return nil, err
	}
	w.book = book
	w.first = number
	return w.rows[number], nil
}

func (w *window[Row]) read(tx *store.Tx, query string, args []any, limit int, columns func(*Row) []any) error {
	w.rows = map[int64][]Row{}
	w.last = math.MaxInt64
	var row, blank Row
	var number int64
	return tx.Each(query, args, append([]any{&number}, columns(&row)...), func() error {
		w.rows[number] = append(w.rows[number], row)
		row = blank
		limit--
		if limit == 0 {
			// The page may have ended among this number's rows.
			w.last = number - 1
		}
		return nil
	})
}
