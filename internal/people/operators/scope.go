package operators

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
)

// Scope is what one API key can reach. Every look-up by an operator's own player id goes through it.
//
// An installation has one operator, so all keys reach the same players.
type Scope struct {
	db  *store.Store
	key game.Sender
}

// ScopeOf returns the scope of a key that [tokens.Identify] has recognised.
func ScopeOf(db *store.Store, key game.Sender) Scope { return Scope{db: db, key: key} }

// Actor returns the key's name in the audit log, such as "key site".
func (s Scope) Actor() string { return "key " + s.key.Name }

var validPlayerID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._@:+-]{0,63}$`)

// AddPlayer creates a player without money, unless the operator already has one with that id. The nickname is used only
// for a new player. If it is empty, a random one is chosen.
func (s Scope) AddPlayer(ctx context.Context, id, nickname string) error {
	if !validPlayerID.MatchString(id) {
		return refusal.Invalid("malformed", "A player's id has 1 to 64 letters, digits and ._@:+- and starts with a letter or digit.")
	}
	nickname, err := players.CheckNickname(cmp.Or(nickname, players.RandomNickname()))
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		_, err := s.lookUp(tx, id)
		if errors.Is(err, store.ErrNotFound) {
			_, err = players.Create(tx, nickname, id)
		}
		return err
	})
}

// Player returns the player whom the operator knows by an id.
func (s Scope) Player(ctx context.Context, id string) (store.Player, error) {
	player, err := store.Get(ctx, s.db, func(tx *store.Tx) (store.Player, error) { return s.lookUp(tx, id) })
	if errors.Is(err, store.ErrNotFound) {
		return player, refusal.NotFound("unknown_player", "There is no player %.70q.", id)
	}
	return player, err
}

func (Scope) lookUp(tx *store.Tx, id string) (store.Player, error) {
	var player ledger.PlayerID
	if err := tx.One(`SELECT id FROM players WHERE external_id = ?`, []any{id}, &player); err != nil {
		return store.Player{}, err
	}
	return tx.Player(player)
}
