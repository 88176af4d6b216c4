// Package players creates players, and keeps their nicknames and tokens. Their money belongs to the package cashier.
package players

import (
	"crypto/rand"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// Create stores a new player, who has no token and no money. The external id is the operator's id for the player, and is
// empty for a guest. The nickname must have passed [CheckNickname].
func Create(tx *store.Tx, home store.Home, nickname, externalID string) (ledger.PlayerID, error) {
	const query = `
		INSERT INTO players (nickname, folded, external_id, created_at, operator_id, currency, limit_group, salt)
		VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?, ?) RETURNING id`
	args := []any{
		nickname, folded(nickname), externalID, store.Now().UnixMilli(), home.Operator, home.Currency.String(), home.Group, rand.Text(),
	}
	var id ledger.PlayerID
	if err := tx.One(query, args, &id); err != nil {
		return 0, err
	}
	if err := tx.OpenAccountsOf(id, home.Currency); err != nil || externalID == "" {
		return id, err
	}
	return id, resumeBreak(tx, store.Player{ID: id, Home: home, ExternalID: externalID})
}

// resumeBreak keeps a self-exclusion in force for someone whose earlier account was erased, or lost in a restore.
func resumeBreak(tx *store.Tx, player store.Player) error {
	installation, err := tx.Installation()
	if err != nil {
		return store.IgnoreNotFound(err)
	}
	return tx.ResumeBreak(installation.PersonOf(player), player)
}

// SaveToken gives a player a token. With the zero time as its expiry, the token never expires.
func SaveToken(tx *store.Tx, player ledger.PlayerID, token string, expiry time.Time) error {
	const query = `INSERT INTO tokens (hash, player_id, created_at, used_at, expires_at) VALUES (?1, ?2, ?3, ?3, ?4)`
	return tx.Exec(query, tokens.Hash(token), player, store.Now().UnixMilli(), store.OrNull(expiry))
}

// CreateGuest stores a play-money player with a random nickname and no money. Of the result, it fills in only the id and the
// token, which never expires.
func CreateGuest(tx *store.Tx) (wire.Guest, error) {
	player, err := Create(tx, store.Home{Operator: store.DefaultOperator}, RandomNickname(), "")
	if err != nil {
		return wire.Guest{}, err
	}
	guest := wire.Guest{Token: tokens.New()}
	guest.ID = int64(player)
	return guest, SaveToken(tx, player, guest.Token, time.Time{})
}
