package store

import (
	"errors"

	"github.com/sabot-games/sabot/internal/ledger"
)

// ReceiptKey is the scope of a command's id.
type ReceiptKey struct {
	Book   string
	Round  int64
	Sender string
	ID     string
}

// Receipt remembers an accepted command by a digest of its contents.
type Receipt struct {
	ReceiptKey

	Digest []byte
}

// Batch is all that a group of commands changes.
type Batch struct {
	Books       []Book
	Snapshots   []Snapshot
	Entries     []Entry
	Receipts    []Receipt
	Rounds      []Round
	Corrections []Correction
	Incidents   []Incident
	Disclosures []Disclosure
	Prizes      []Prize
	Takings     Takings
	// Guarded has the players whose guard has changed.
	Guarded []Player
	Sheet   *ledger.Sheet
}

// Receipts returns the digests of those commands that have been accepted before.
func (tx *Tx) Receipts(keys []ReceiptKey) (map[ReceiptKey][]byte, error) {
	const query = `SELECT digest FROM receipts WHERE book = ? AND round = ? AND sender = ? AND id = ?`
	digests := map[ReceiptKey][]byte{}
	for _, key := range keys {
		var digest []byte
		if err := tx.one(query, []any{key.Book, key.Round, key.Sender, key.ID}, &digest); err == nil {
			digests[key] = digest
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	return digests, nil
}

// Save writes a batch.
func (tx *Tx) Save(b Batch) error {
	for _, save := range []func() error{
		func() error { return saveAll(b.Books, tx.saveBook) },
		func() error { return saveAll(b.Snapshots, tx.saveSnapshot) },
		func() error { return saveAll(b.Entries, tx.saveEntry) },
		func() error { return saveAll(b.Receipts, tx.saveReceipt) },
		// A correction comes first in its batch, and so in its players' histories.
		func() error { return saveAll(b.Corrections, tx.saveCorrection) },
		func() error { return saveAll(b.Rounds, tx.saveRound) },
		func() error { return saveAll(b.Incidents, tx.saveIncident) },
		func() error { return saveAll(b.Disclosures, tx.saveDisclosure) },
		func() error { return saveAll(b.Prizes, tx.savePrize) },
		func() error { return saveAll(b.Guarded, tx.SaveGuard) },
		func() error { return tx.saveTakings(b.Takings) },
	} {
		if err := save(); err != nil {
			return err
		}
	}
	return tx.saveSheet(b.Sheet)
}

func saveAll[Row any](rows []Row, save func(Row) error) error {
	for _, row := range rows {
		if err := save(row); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) saveBook(b Book) error {
	const query = `
		INSERT INTO books VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (name) DO UPDATE SET entries = excluded.entries, busy = excluded.busy`
	return tx.exec(query, BookName(b.Place), b.Table, b.Player, b.Game, b.Entries, b.Busy)
}

func (tx *Tx) saveSnapshot(s Snapshot) error {
	const query = `
		INSERT INTO snapshots VALUES (?, ?, ?, ?)
		ON CONFLICT (book) DO UPDATE SET entry = excluded.entry, version = excluded.version, state = excluded.state`
	return tx.exec(query, s.Book, s.Entry, journalVersion, string(s.State))
}

func (tx *Tx) saveEntry(e Entry) error {
	err := tx.exec(`INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		e.Book, e.Number, journalVersion, e.At.UnixMilli(), e.By.Role, e.By.ID, e.By.Name, e.Event, string(e.Data))
	if err != nil {
		return err
	}
	return tx.saveTransfers(e.Book, e.Number, e.Transfers...)
}

func (tx *Tx) saveReceipt(r Receipt) error {
	return tx.exec(`INSERT INTO receipts VALUES (?, ?, ?, ?, ?)`, r.Book, r.Round, r.Sender, r.ID, r.Digest)
}
