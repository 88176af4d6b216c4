package store

import (
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
)

// AddPlayer stores a player who is known by the token with that hash.
func (tx *Tx) AddPlayer(nickname string, tokenHash []byte, at time.Time) (id ledger.PlayerID, err error) {
	const query = `INSERT INTO players (nickname, created_at) VALUES (?, ?) RETURNING id`
	if err := tx.one(query, []any{nickname, at.UnixMilli()}, &id); err != nil {
		return 0, err
	}
	return id, tx.exec(`INSERT INTO tokens (hash, player_id, created_at) VALUES (?, ?, ?)`, tokenHash, id, at.UnixMilli())
}

// Bearer returns who holds the token with that hash.
func (tx *Tx) Bearer(tokenHash []byte) (sender game.Sender, err error) {
	const query = `
		SELECT coalesce(staff.role, 'player'), coalesce(staff.id, tokens.player_id), coalesce(staff.name, '')
		FROM tokens LEFT JOIN staff ON staff.id = tokens.staff_id
		WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`
	err = tx.one(query, []any{tokenHash, Now().UnixMilli()}, &sender.Role, &sender.ID, &sender.Name)
	return sender, err
}

// NameOf returns a player's nickname, or the name of a member of staff.
func (tx *Tx) NameOf(sender game.Sender) (name string, err error) {
	player, isPlayer := sender.Player()
	if !isPlayer {
		return sender.Name, nil
	}
	err = tx.one(`SELECT nickname FROM players WHERE id = ?`, []any{player}, &name)
	return name, err
}

// SetNickname changes a player's nickname.
func (tx *Tx) SetNickname(player ledger.PlayerID, nickname string) error {
	return tx.exec(`UPDATE players SET nickname = ? WHERE id = ?`, nickname, player)
}
