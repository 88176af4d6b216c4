package staff

import (
	"cmp"
	"errors"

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

// findAccount looks a name up in any case. It returns [store.ErrNotFound] if nobody has the name.
func findAccount(tx *store.Tx, name string) (account, error) {
	all, err := store.List(tx, `SELECT id, name, password FROM staff ORDER BY id`, nil, func(a *account) []any {
		return []any{&a.id, &a.name, &a.passwordHash}
	})
	i := plaintext.IndexOfName(all, func(a account) string { return a.name }, normalised(name))
	if err != nil || i < 0 {
		return account{}, cmp.Or(err, store.ErrNotFound)
	}
	return all[i], nil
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
func nameKey(name string) string { return plaintext.Fold(normalised(name)) }

// normalised returns a name in the form in which it would be stored. For an invalid name that is "", which nobody has.
func normalised(name string) string {
	line, _ := plaintext.Line(name, longestName)
	return line
}

// logSubject returns the subject of the audit log's entries about a member of staff.
func logSubject(name string) string { return "staff " + name }
