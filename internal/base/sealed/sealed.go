// Package sealed encrypts and authenticates data under a secret, with XChaCha20-Poly1305.
package sealed

import (
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"golang.org/x/crypto/chacha20poly1305"
)

// ErrCannotOpen is the error for data that another key has sealed, or that has been changed.
var ErrCannotOpen = errors.New("it was sealed with another key, or is damaged")

// Key seals and opens. Its methods can be called from any goroutine.
type Key struct{ cipher cipher.AEAD }

// KeyOf returns the key for a secret. The secret must be random, because nothing here slows down guessing.
func KeyOf(secret string) *Key {
	digest := sha256.Sum256([]byte(secret))
	aead, _ := chacha20poly1305.NewX(digest[:]) // The digest has the size of a key.
	return &Key{aead}
}

// Seal encrypts data. place names where it will be stored, such as a row of a table, and [Key.Open] must be given the same place. So
// sealed data cannot be copied from one row to another.
func (k *Key) Seal(data []byte, place string) []byte {
	nonce := make([]byte, k.cipher.NonceSize(), k.cipher.NonceSize()+len(data)+k.cipher.Overhead())
	_, _ = rand.Read(nonce) // It never fails.
	return k.cipher.Seal(nonce, nonce, data, []byte(place))
}

// Open undoes [Key.Seal].
func (k *Key) Open(box []byte, place string) ([]byte, error) {
	size := k.cipher.NonceSize()
	if len(box) < size {
		return nil, ErrCannotOpen
	}
	data, err := k.cipher.Open(nil, box[:size], box[size:], []byte(place))
	if err != nil {
		return nil, ErrCannotOpen
	}
	return data, nil
}
