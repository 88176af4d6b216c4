package staff

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	shortestPassword = 10
	longestPassword  = 200
	// hashPrefix starts every stored hash, and is followed by the salt, "$" and the key. It names the costs that [hashWith]
	// uses, so changing them needs a second prefix.
	hashPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"
)

// hashPassword checks the length of a new password, and hashes it with a random salt.
func hashPassword(ctx context.Context, password string) (hash string, err error) {
	if length := utf8.RuneCountInString(password); length < shortestPassword || length > longestPassword {
		return "", refusal.Invalid("bad_password", "A password has %d to %d characters.", shortestPassword, longestPassword)
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	err = hashing.run(ctx, false, func() { hash = hashWith(salt, password) })
	return hash, err
}

// hashWith is slow by design. Call it only through [hashQueue.run].
func hashWith(salt []byte, password string) string {
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, 2, 19456, 1, 32)
	return hashPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// passwordMatches reports whether a password has that hash. No password matches an empty hash, but the check takes just as long.
func passwordMatches(hash, password string) bool {
	encodedSalt, _, _ := strings.Cut(strings.TrimPrefix(hash, hashPrefix), "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	return subtle.ConstantTimeCompare([]byte(hashWith(salt, password)), []byte(hash)) == 1 && err == nil
}

// savePassword stores the hash of a new password, and ends the sessions that were started with the old one.
func savePassword(tx *store.Tx, id int64, hash string) error {
	return errors.Join(endSignIns(tx, id), tx.Exec(`UPDATE staff SET password = ? WHERE id = ?`, hash, id))
}
