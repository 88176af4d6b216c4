package staff

import (
	"errors"
	"strings"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

// account is a row of the table staff.
type account struct {
	id   int64
	name string
	// passwordHash is empty until a password is chosen, and after a revocation.
	passwordHash string
}

// findAccount looks a name up, ignoring the case of ASCII letters. It returns [store.ErrNotFound] if nobody has the name.
func findAccount(tx *store.Tx, name string) (account, error) {
	const query = `SELECT id, name, password FROM staff WHERE lower(name) = ?`
	var found account
	err := tx.One(query, []any{store.Lower(normalised(name))}, &found.id, &found.name, &found.passwordHash)
	return found, err
}

// existingAccount is [findAccount] with a refusal for an unknown name. It is for admins, who may learn which names exist.
func existingAccount(tx *store.Tx, name string) (account, error) {
	found, err := findAccount(tx, name)
	if errors.Is(err, store.ErrNotFound) {
		return found, refusal.NotFound("unknown_name", "There is no member of staff named %.60q.", name)
	}
	return found, err
}

// nameKey returns the same text for all spellings of a name that sign the same person in, such as "Ana" and "ANA".
func nameKey(name string) string { return strings.ToLower(normalised(name)) }

// normalised returns a name in the form in which it would be stored. For an invalid name that is "", which nobody has.
func normalised(name string) string {
	line, _ := plaintext.Line(name, longestName)
	return line
}

// logSubject returns the subject of the audit log's entries about a member of staff.
func logSubject(name string) string { return "staff " + name }
