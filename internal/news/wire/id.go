package wire

import (
	"unicode/utf8"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// LongestID is the maximum length, in characters, of the id of a command or a cashier call. That id is an idempotency key.
const LongestID = 64

// CheckID refuses an id that is empty or too long.
func CheckID(id string) error {
	if id == "" || utf8.RuneCountInString(id) > LongestID {
		return refusal.Invalid("malformed", "An id has 1 to %d characters.", LongestID)
	}
	return nil
}

// IDReused is the refusal of an id that was accepted before with other contents.
func IDReused() error {
	return refusal.Conflict("id_reused", "This id was already used with other contents.")
}
