package store

import (
	"math"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Ahead reads what is stored for a book's entries and rounds, for a caller who goes through them in order. It reads a page of rows at a
// time, so that the number of queries does not grow with each entry. What it is asked for must have been committed before its first use.
type Ahead struct {
	transfers window[ledger.Transfer]
	rounds    window[Round]
	results   window[Result]
}

// window has the rows of one book whose numbers are from first to last.
type window[Row any] struct {
	book        string
	first, last int64
	rows        map[int64][]Row
}

// at returns the rows with one number. The query takes a book, the lowest and the highest number, and a limit. It returns the rows in
// the order of their numbers, with the number as the first column.
func (w *window[Row]) at(tx *Tx, book string, number int64, query string, columns func(*Row) []any) ([]Row, error) {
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

func (w *window[Row]) read(tx *Tx, query string, args []any, limit int, columns func(*Row) []any) error {
	w.rows = map[int64][]Row{}
	w.last = math.MaxInt64
	var row, blank Row
	var number int64
	return tx.Each(query, args, append([]any{&number}, columns(&row)...), func() error {
		w.rows[number] = append(w.rows[number], row)
		row = blank
		if limit--; limit == 0 {
			// The page may have ended among this number's rows.
			w.last = number - 1
		}
		return nil
	})
}

// Transfers returns the transfers of a journal entry.
func (a *Ahead) Transfers(tx *Tx, book string, entry int64) ([]ledger.Transfer, error) {
	const query = `
		SELECT entry, ` + TransferFields + ` FROM transfers
		WHERE book = ? AND entry BETWEEN ? AND ? ORDER BY entry, position LIMIT ?`
	return a.transfers.at(tx, book, entry, query, TransferColumns)
}

// TransferFields are the columns of the table transfers that [TransferColumns] scans.
const TransferFields = `from_account, to_account, amount, reason`

// TransferColumns returns the fields that [TransferFields] go into.
func TransferColumns(t *ledger.Transfer) []any {
	return []any{AccountColumn(&t.From), AccountColumn(&t.To), &t.Amount, &t.Reason}
}

// Round is [Tx.Round] together with [Tx.Results].
func (a *Ahead) Round(tx *Tx, id RoundID) (Round, error) {
	const rounds = `
		SELECT number, ended_at, void, record, terms FROM rounds JOIN terms ON hash = terms_hash
		WHERE book = ? AND number BETWEEN ? AND ? ORDER BY number LIMIT ?`
	found, err := a.rounds.at(tx, id.Book, id.Number, rounds, roundColumns)
	if err != nil {
		return Round{}, err
	}
	if len(found) == 0 {
		return Round{}, ErrNotFound
	}
	const results = `
		SELECT round, ` + resultFields + ` FROM results
		WHERE book = ? AND round BETWEEN ? AND ? AND correction = 0 ORDER BY round, id LIMIT ?`
	round := found[0]
	round.ID = id
	round.Results, err = a.results.at(tx, id.Book, id.Number, results, resultColumns)
	return round, err
}
