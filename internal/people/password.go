package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"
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
	// scheme starts a stored hash, which goes on with the salt and the key. Other costs would take another scheme.
	scheme = "$argon2id$v=19$m=19456,t=2,p=1$"
)

func hashPassword(ctx context.Context, password string) (hash string, err error) {
	if length := utf8.RuneCountInString(password); length < shortestPassword || length > longestPassword {
		return "", refusal.Invalid("bad_password", "A password has %d to %d characters.", shortestPassword, longestPassword)
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	err = hashing.run(ctx, false, func() { hash = hashWith(salt, password) })
	return hash, err
}

// hashWith is slow by design, so it is called only through [hashQueue.run].
func hashWith(salt []byte, password string) string {
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, 2, 19456, 1, 32)
	return scheme + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// passwordMatches does the same work for an empty hash, which nothing matches.
func passwordMatches(hash, password string) bool {
	written, _, _ := strings.Cut(strings.TrimPrefix(hash, scheme), "$")
	salt, err := base64.RawStdEncoding.DecodeString(written)
	return subtle.ConstantTimeCompare([]byte(hashWith(salt, password)), []byte(hash)) == 1 && err == nil
}

// BrowserMark returns the secret by which a browser is known once it has had someone's password. It ends with that password.
func BrowserMark(ctx context.Context, db *store.Store, name string) (string, error) {
	staff, err := store.Get(ctx, db, func(tx *store.Tx) (store.Staff, error) { return tx.StaffNamed(asStored(name)) })
	if err != nil || staff.Password == "" {
		return "", cmp.Or(err, store.ErrNotFound)
	}
	return hex.EncodeToString(hashOf("browser " + staff.Password)), nil
}

// KnowsBrowser reports whether one of a browser's marks is the [BrowserMark] of that name.
func KnowsBrowser(ctx context.Context, db *store.Store, name string, marks []string) (bool, error) {
	due, err := BrowserMark(ctx, db, name)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	matches := func(mark string) bool { return subtle.ConstantTimeCompare([]byte(mark), []byte(due)) == 1 }
	return err == nil && slices.ContainsFunc(marks, matches), err
}
