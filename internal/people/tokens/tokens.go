// Package tokens makes the secrets that players, staff and operators present with a request, and finds out who holds one.
//
// Only the hash of a secret is stored. The packages players, staff and operators decide when one is issued or revoked.
package tokens

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// New returns a random token.
func New() string { return rand.Text() }

// Hash returns the form in which a token is stored. A token has 130 random bits and cannot be guessed, so a fast hash is
// enough to make a stolen database useless for signing in.
func Hash(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// codeUnknown is the code with which [Identify] refuses a token that never existed, has expired or was revoked.
const codeUnknown = "bad_token"

// Holder is the player, member of staff or operator's key that a token belongs to.
type Holder struct {
	game.Sender
	// Home has no operator for the studio's own staff, and a currency and a group only for a player.
	store.Home
}

// holderFields and keyFields are the same columns, for a token and for an operator's key.
const (
	holderFields = `
		coalesce(staff.role, 'player'), coalesce(staff.id, players.id), coalesce(staff.name, ''),
		coalesce(staff.operator_id, players.operator_id), coalesce(currency, ''), coalesce(limit_group, '')`
	keyFields   = `'operator', id, name, operator_id, '', ''`
	withHolders = `LEFT JOIN staff ON staff.id = tokens.staff_id LEFT JOIN players ON players.id = tokens.player_id`
)

func holderColumns(h *Holder) []any {
	return []any{&h.Role, &h.ID, &h.Name, &h.Operator, store.TextColumn(&h.Currency), &h.Group}
}

// Identify returns who holds a token.
func Identify(ctx context.Context, db *store.Store, token string) (Holder, error) {
	return store.GetUnisolated(ctx, db, func(tx *store.Tx) (Holder, error) { return HolderOf(tx, token) })
}

// HolderOf is [Identify] inside a transaction.
func HolderOf(tx *store.Tx, token string) (Holder, error) {
	const query = `
		SELECT ` + holderFields + ` FROM tokens ` + withHolders + `
		WHERE hash = ?1 AND (expires_at IS NULL OR expires_at > ?2)
		UNION ALL SELECT ` + keyFields + ` FROM operator_keys WHERE hash = ?1`
	var holder Holder
	err := tx.One(query, []any{Hash(token), store.Now().UnixMilli()}, holderColumns(&holder)...)
	if errors.Is(err, store.ErrNotFound) {
		return Holder{}, refusal.UnknownSender(codeUnknown, "The token is not known here.")
	}
	return holder, err
}

// IsUnknown reports whether err is the refusal of a token. It is false for other failures, such as an unreachable database.
func IsUnknown(err error) bool { return refusal.CodeOf(err) == codeUnknown }

// IsInForce reports whether a secret is stored as a token, an operator's key or an unexpired invitation. A request that
// brings its own secret uses this to recognise that it has been carried out before.
func IsInForce(tx *store.Tx, secret string) (bool, error) {
	const query = `
		SELECT EXISTS (SELECT 1 FROM tokens WHERE hash = ?1) OR EXISTS (SELECT 1 FROM operator_keys WHERE hash = ?1)
			OR EXISTS (SELECT 1 FROM invitations WHERE hash = ?1 AND expires_at > ?2)`
	var isInForce bool
	err := tx.One(query, []any{Hash(secret), store.Now().UnixMilli()}, &isInForce)
	return isInForce, err
}
