package store

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
)

// With a seed key, the journal's events and the snapshots are stored encrypted. They hold the seeds in use and the cards that lie
// face down. What was stored before there was a key stays as it is, and can still be read.

// sealedPrefix starts an encrypted text. No JSON starts with it.
const sealedPrefix = "sealed:"

// ErrNoSeedKey is the error for reading what is encrypted without the key.
var ErrNoSeedKey = errors.New("the journal is encrypted: give its key with --seed-key")

// HasSeedKey reports whether the database was opened with a seed key.
func (s *Store) HasSeedKey() bool { return s.seedKey != nil }

// Seal returns the text to store for secret JSON at a place. Without a seed key, that is the JSON itself.
func (tx *Tx) Seal(data []byte, place SealedAt) string {
	if tx.store.seedKey == nil {
		return string(data)
	}
	return sealedPrefix + base64.RawStdEncoding.EncodeToString(tx.store.seedKey.Seal(data, place.String()))
}

// Unseal undoes [Tx.Seal].
func (tx *Tx) Unseal(stored []byte, place SealedAt) ([]byte, error) {
	encoded, isSealed := bytes.CutPrefix(stored, []byte(sealedPrefix))
	if !isSealed {
		return stored, nil
	}
	if tx.store.seedKey == nil {
		return nil, ErrNoSeedKey
	}
	box, _ := base64.RawStdEncoding.AppendDecode(nil, encoded) // What cannot be decoded cannot be opened either.
	return tx.store.seedKey.Open(box, place.String())
}

// SealedAt is where an encrypted text belongs, so that it cannot be moved to another row.
type SealedAt struct {
	Book  string
	Entry int64
}

func (at SealedAt) String() string { return fmt.Sprint(at.Book, " ", at.Entry) }

// CheckSeedKey refuses to go on with another key than the database's own, or without the one that it has.
func (tx *Tx) CheckSeedKey() error {
	if isOutdated, err := tx.IsOutdated(); err != nil || isOutdated {
		return err
	}
	var check []byte
	if err := tx.One(`SELECT seed_key_check FROM installation`, nil, &check); err != nil {
		return IgnoreNotFound(err)
	}
	_, err := tx.Unseal(check, SealedAt{})
	if err != nil && !errors.Is(err, ErrNoSeedKey) {
		return errors.New("the journal is encrypted with another key than that of --seed-key")
	}
	return err
}

// adoptSeedKey makes the key, if there is one, the database's own for good.
func (tx *Tx) adoptSeedKey() error {
	if err := tx.CheckSeedKey(); err != nil || tx.store.seedKey == nil {
		return err
	}
	return tx.Exec(`UPDATE installation SET seed_key_check = ? WHERE seed_key_check = ''`, tx.Seal(nil, SealedAt{}))
}
