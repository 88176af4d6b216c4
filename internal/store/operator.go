package store

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// Key is one of the operator's keys to the API.
type Key struct {
	Name      string
	CreatedAt time.Time
	Revoked   bool
}

// AddKey stores a key under a name that no other has had.
func (tx *Tx) AddKey(name string, hash []byte) error {
	const query = `INSERT INTO operator_keys (name, hash, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING id`
	err := tx.One(query, []any{name, hash, Now().UnixMilli()}, new(int64))
	if errors.Is(err, ErrNotFound) {
		return ErrNameTaken
	}
	return err
}

// RevokeKey ends a key for good.
func (tx *Tx) RevokeKey(name string) error {
	return tx.One(`UPDATE operator_keys SET hash = NULL WHERE lower(name) = ? RETURNING id`, []any{lower(name)}, new(int64))
}

// Keys returns every key, oldest first.
func (tx *Tx) Keys() ([]Key, error) {
	return List(tx, `SELECT name, created_at, hash IS NULL FROM operator_keys ORDER BY id`, nil, func(k *Key) []any {
		return []any{&k.Name, TimeColumn(&k.CreatedAt), &k.Revoked}
	})
}

// AddLaunch stores a launch link's token with what the operator chose for it, and forgets the tokens that have run out.
func (tx *Tx) AddLaunch(hash []byte, player ledger.PlayerID, until time.Time, choices any) error {
	text, err := json.Marshal(choices)
	now := Now().UnixMilli()
	return errors.Join(err,
		tx.Exec(`DELETE FROM launches WHERE expires_at <= ?`, now),
		tx.Exec(`DELETE FROM tokens WHERE expires_at <= ?`, now),
		tx.Exec(`INSERT INTO launches VALUES (?, ?, ?, ?)`, hash, player, until.UnixMilli(), string(text)))
}

// TakeLaunch uses a launch up, reads its choices, and returns whom it is for.
func (tx *Tx) TakeLaunch(hash []byte, choices any) (player ledger.PlayerID, err error) {
	const query = `DELETE FROM launches WHERE hash = ? AND expires_at > ? RETURNING player_id, choices`
	err = tx.One(query, []any{hash, Now().UnixMilli()}, &player, jsonColumn{choices})
	return player, err
}
