// Package players creates players, and keeps their nicknames and tokens. Their money belongs to the package cashier.
package players

import (
	"crypto/rand"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// Create stores a new player, who has no token and no money. The external id is the operator's id for the player, or
// empty. The nickname must have passed [CheckNickname].
func Create(tx *store.Tx, home store.Home, nickname, externalID string) (ledger.PlayerID, error) {
	const query = `
		INSERT INTO players (nickname, folded, external_id, created_at, operator_id, currency, limit_group, salt)
		VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?, ?) RETURNING id`
	args := []any{
		nickname, folded(nickname), externalID, store.Now().UnixMilli(), home.Operator, home.Currency.String(), home.Group, rand.Text(),
	}
	if err := tx.TakeTurnToNumber(); err != nil {
		return 0, err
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

// CreateGuests stores play-money players with random nicknames and no money. Of each result, it fills in only the id and the
// token, which never expires.
func CreateGuests(tx *store.Tx, count int) (guests []wire.Guest, _ error) {
	now := store.Now().UnixMilli()
	rows := store.NewBulkRows(count, "nickname TEXT, folded TEXT, created_at BIGINT, operator_id TEXT, salt TEXT")
	for range count {
		nickname := RandomNickname()
		rows.Add(nickname, folded(nickname), now, store.DefaultOperator, rand.Text())
	}
	if err := tx.TakeTurnToNumber(); err != nil {
		return nil, err
	}
	const insert = `INSERT INTO players (nickname, folded, created_at, operator_id, salt) SELECT * FROM bulk_rows RETURNING id`
	issued := store.NewBulkRows(count, "hash BYTEA, player_id BIGINT, created_at BIGINT, used_at BIGINT")
	var guest wire.Guest
	err := tx.EachWith(rows, insert, []any{&guest.ID}, func() error {
		guest.Token = tokens.New()
		guests = append(guests, guest)
		issued.Add(tokens.Hash(guest.Token), guest.ID, now, now)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return guests, tx.Insert("tokens", issued, "")
}

// RefuseErased refuses a change to a player who has been erased. Money or a break would reach nobody, and a member of staff's words
// could name the player again. Call it with a player who was read in the changing transaction, because an erasure can come at any time.
func RefuseErased(player store.Player) error {
	if !player.ErasedAt.IsZero() {
		return refusal.NotFound("unknown_player", "Player %d has been erased.", player.ID)
	}
	return nil
}
