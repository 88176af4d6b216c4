package operators

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

const longestKeyName = 40

// Key describes an API key. The secret itself is not stored.
type Key struct {
	Name      string
	Operator  string
	CreatedAt time.Time
	Revoked   bool
}

// Keys returns every key, oldest first.
func Keys(tx *store.Tx) ([]Key, error) {
	isOutdated, err := tx.IsOutdated()
	if err != nil {
		return nil, err
	}
	operator := "operator_id"
	if isOutdated {
		operator = "'" + store.DefaultOperator + "'"
	}
	return store.List(tx, `SELECT name, `+operator+`, created_at, hash IS NULL FROM operator_keys ORDER BY id`, nil, func(k *Key) []any {
		return []any{&k.Name, &k.Operator, store.TimeColumn(&k.CreatedAt), &k.Revoked}
	})
}

// AddKey creates an API key for an operator, and returns its secret. The audit log names by as the one who did it.
func AddKey(ctx context.Context, db *store.Store, by, operator, name string) (string, error) {
	secret := tokens.New()
	return secret, AddKeyWithSecret(ctx, db, by, operator, name, secret)
}

// AddKeyWithSecret is [AddKey] with a secret that the caller has chosen. It is idempotent: while that secret is in force, a
// repeat succeeds and changes nothing.
func AddKeyWithSecret(ctx context.Context, db *store.Store, by, operator, name, secret string) error {
	name, err := plaintext.Line(name, longestKeyName)
	if err != nil {
		return refusal.Invalid("bad_name", "The name %s.", err)
	}
	return db.Write(ctx, func(tx *store.Tx) error {
		isRepeat, err := tokens.IsInForce(tx, secret)
		if err != nil || isRepeat {
			return err
		}
		if err := CheckExists(tx, operator); err != nil {
			return err
		}
		if _, err := keyNamed(tx, name); refusal.CodeOf(err) != codeUnknownName {
			return cmp.Or[error](err, refusal.Conflict("name_taken", "Another key has or had the name %q.", name))
		}
		const query = `INSERT INTO operator_keys (name, hash, created_at) VALUES (?, ?, ?)`
		if err := tx.Exec(query, name, tokens.Hash(secret), store.Now().UnixMilli()); err != nil {
			return err
		}
		entry := store.AuditEntry{Actor: by, Action: "add-key", Subject: "key " + name}
		// Format 1 has no column for the operator, and format 2 has the default operator in it at first.
		if operator != store.DefaultOperator {
			entry.Detail = "for the operator " + operator
			err = tx.Exec(`UPDATE operator_keys SET operator_id = ? WHERE name = ?`, operator, name)
		}
		return errors.Join(err, tx.Log(entry))
	})
}

// RevokeKey makes a key invalid at once and for good. Its name cannot be used again.
func RevokeKey(ctx context.Context, db *store.Store, by, name string) error {
	return db.Write(ctx, func(tx *store.Tx) error {
		key, err := keyNamed(tx, name)
		if err != nil {
			return err
		}
		if err := tx.Exec(`UPDATE operator_keys SET hash = NULL WHERE name = ?`, key.Name); err != nil {
			return err
		}
		return tx.Log(store.AuditEntry{Actor: by, Action: "revoke-key", Subject: "key " + key.Name})
	})
}

// CheckKeyExists refuses a name that no key has. A revoked key still counts.
func CheckKeyExists(tx *store.Tx, name string) error {
	_, err := keyNamed(tx, name)
	return err
}

const codeUnknownName = "unknown_name"

// keyNamed finds a key by its name, in any case.
func keyNamed(tx *store.Tx, name string) (Key, error) {
	keys, err := Keys(tx)
	i := plaintext.IndexOfName(keys, func(k Key) string { return k.Name }, normalised(name))
	if err != nil || i < 0 {
		return Key{}, cmp.Or[error](err, refusal.NotFound(codeUnknownName, "There is no key named %.60q.", name))
	}
	return keys[i], nil
}

// normalised returns a name in the form in which it would be stored. For an invalid name that is "", which no key has.
func normalised(name string) string {
	line, _ := plaintext.Line(name, longestKeyName)
	return line
}
