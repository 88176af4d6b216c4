package store

// ReceiptKey identifies a command. ID is the sender's idempotency key, which need only be unique for that sender in that round.
type ReceiptKey struct {
	Book   string
	Round  int64
	Sender string
	ID     string
}

// Receipt remembers an accepted command. The digest of its contents tells a repeat from another command with the same key.
type Receipt struct {
	ReceiptKey

	Digest []byte
}

const receiptKeyColumns = "book TEXT, round BIGINT, sender TEXT, id BYTEA"

// Receipts returns the digests of those commands that have been accepted before.
func (tx *Tx) Receipts(keys []ReceiptKey) (map[ReceiptKey][]byte, error) {
	const query = `
		SELECT r.book, r.round, r.sender, r.id, digest FROM bulk_rows CROSS JOIN receipts r
		WHERE r.book = bulk_rows.book AND r.round = bulk_rows.round AND r.sender = bulk_rows.sender AND r.id = bulk_rows.id`
	asked := NewBulkRows(len(keys), receiptKeyColumns)
	for _, key := range keys {
		asked.Add(key.Book, key.Round, key.Sender, []byte(key.ID))
	}
	digests := make(map[ReceiptKey][]byte, len(keys))
	var r Receipt
	err := tx.EachWith(asked, query, []any{&r.Book, &r.Round, &r.Sender, &r.ID, &r.Digest}, func() error {
		digests[r.ReceiptKey] = r.Digest
		return nil
	})
	return digests, err
}

func (tx *Tx) saveReceipts(receipts []Receipt) error {
	rows := NewBulkRows(len(receipts), receiptKeyColumns+", digest BYTEA")
	for _, r := range receipts {
		rows.Add(r.Book, r.Round, r.Sender, []byte(r.ID), r.Digest)
	}
	return tx.Insert("receipts", rows, "")
}
