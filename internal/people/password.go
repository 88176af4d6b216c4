package people

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/internal/refusal"
)

const (
	shortestPassword = 10
	longestPassword  = 200
	// scheme starts a stored hash, which goes on with the salt and the key. Other costs would take another scheme.
	scheme = "$argon2id$v=19$m=19456,t=2,p=1$"
)

// hashing bounds the memory and the cores that sign-ins can take from the tables.
var hashing = make(chan struct{}, 1)

func hashPassword(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < shortestPassword || length > longestPassword {
		return "", refusal.Invalid("bad_password", "A password has %d to %d characters.", shortestPassword, longestPassword)
	}
	salt := make([]byte, 16)
	rand.Read(salt)
	return hashWith(salt, password), nil
}

func hashWith(salt []byte, password string) string {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, 2, 19456, 1, 32)
	return scheme + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// passwordMatches does the same work for an empty hash, which nothing matches.
func passwordMatches(hash, password string) bool {
	written, _, _ := strings.Cut(strings.TrimPrefix(hash, scheme), "$")
	salt, err := base64.RawStdEncoding.DecodeString(written)
	return subtle.ConstantTimeCompare([]byte(hashWith(salt, password)), []byte(hash)) == 1 && err == nil
}
