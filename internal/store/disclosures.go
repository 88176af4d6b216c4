package store

import "github.com/sabot-games/sabot/internal/fair"

func (tx *Tx) saveDisclosure(text string) error {
	return tx.exec(`INSERT INTO disclosures VALUES (?, ?)`, fair.CommitmentOf(text), text)
}

// Disclosure returns the text that opens a commitment, once its seed is spent.
func (tx *Tx) Disclosure(commitment string) (text string, err error) {
	err = tx.one(`SELECT disclosure FROM disclosures WHERE commitment = ?`, []any{commitment}, &text)
	return text, err
}
