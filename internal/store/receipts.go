package store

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

const receiptKeyColumns = "book TEXT, round BIGINT, sender TEXT, id BYTEA"

// Receipts returns the digests of those commands that have been accepted before.
func (tx *Tx) Receipts(keys []ReceiptKey) (map[ReceiptKey][]byte, error) {
	const query = `
		SELECT r.book, r.round, r.sender, r.id, digest FROM given CROSS JOIN receipts r
		WHERE r.book = given.book AND r.round = given.round AND r.sender = given.sender AND r.id = given.id`
	asked := rowsWith(len(keys), receiptKeyColumns)
	for _, key := range keys {
		asked.add(key.Book, key.Round, key.Sender, []byte(key.ID))
	}
	digests := make(map[ReceiptKey][]byte, len(keys))
	var r Receipt
	err := tx.eachWith(asked, query, []any{&r.Book, &r.Round, &r.Sender, &r.ID, &r.Digest}, func() error {
		digests[r.ReceiptKey] = r.Digest
		return nil
	})
	return digests, err
}

func (tx *Tx) saveReceipts(receipts []Receipt) error {
	rows := rowsWith(len(receipts), receiptKeyColumns+", digest BYTEA")
	for _, r := range receipts {
		rows.add(r.Book, r.Round, r.Sender, []byte(r.ID), r.Digest)
	}
	return tx.insert("receipts", rows, "")
}
