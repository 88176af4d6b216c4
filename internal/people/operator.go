package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"regexp"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	launchLife = 2 * time.Minute
	passLife   = 24 * time.Hour
)

// AddKey makes a key to the operator's API.
func AddKey(ctx context.Context, db *store.Store, by, name string) (string, error) {
	key := rand.Text()
	return key, Issue{By: by, Name: name, Secret: key}.AddKey(ctx, db)
}

func addKey(tx *store.Tx, by, name, key string) error {
	name, err := plaintext.Line(name, longestStaffName)
	if err != nil {
		return refusal.Invalid("bad_name", "The name %s.", err)
	}
	err = tx.AddKey(name, hashOf(key))
	if errors.Is(err, store.ErrNameTaken) {
		return refusal.Conflict("name_taken", "Another key has or had the name %q.", name)
	}
	return errors.Join(err, tx.Log(store.AuditEntry{Actor: by, Action: "add-key", Subject: "key " + name}))
}

// RevokeKey ends one at once.
func RevokeKey(ctx context.Context, db *store.Store, by, name string) error {
	err := db.Write(ctx, func(tx *store.Tx) error {
		entry := store.AuditEntry{Actor: by, Action: "revoke-key", Subject: "key " + asStored(name)}
		return errors.Join(tx.RevokeKey(asStored(name)), tx.Log(entry))
	})
	if errors.Is(err, store.ErrNotFound) {
		return refusal.NotFound("unknown_name", "There is no key named %.60q.", name)
	}
	return err
}

var externalID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._@:+-]{0,63}$`)

// AddPlayer returns the player whom the operator knows by an id, and makes one without money if there is none.
// The nickname is for a new player, and can be empty.
func AddPlayer(ctx context.Context, db *store.Store, id, nickname string) (player ledger.PlayerID, err error) {
	if !externalID.MatchString(id) {
		return 0, refusal.Invalid("malformed", "A player's id has 1 to 64 letters, digits and ._@:+- and starts with a letter or digit.")
	}
	if nickname, err = checkNickname(cmp.Or(nickname, madeUpNickname())); err != nil {
		return 0, err
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		known, err := tx.PlayerKnownAs(id)
		if player = known.ID; errors.Is(err, store.ErrNotFound) {
			player, err = tx.AddPlayer(nickname, id)
		}
		return err
	})
	return player, err
}

// KnownAs returns the player whom the operator knows by an id.
func KnownAs(ctx context.Context, db *store.Store, id string) (store.Player, error) {
	player, err := store.Get(ctx, db, func(tx *store.Tx) (store.Player, error) { return tx.PlayerKnownAs(id) })
	if errors.Is(err, store.ErrNotFound) {
		return player, refusal.NotFound("unknown_player", "There is no player %.70q.", id)
	}
	return player, err
}

// Launch returns the token of a link that signs a player in, once and until then.
func Launch(
	ctx context.Context, db *store.Store, player store.Player, choices wire.LaunchChoices,
) (token string, until time.Time, _ error) {
	if player.Guard.Blocked {
		return "", until, protection.ErrBlocked
	}
	for _, address := range []string{choices.LobbyURL, choices.CashierURL} {
		link, err := url.Parse(address)
		if address != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http") {
			return "", until, refusal.Invalid("malformed", "The lobby's and the cashier's addresses must start with https:// or http://.")
		}
	}
	token, until = rand.Text(), store.Now().Add(launchLife)
	return token, until, db.Write(ctx, func(tx *store.Tx) error { return tx.AddLaunch(hashOf(token), player.ID, until, choices) })
}

// Enter uses a launch link's token up.
func Enter(ctx context.Context, db *store.Store, launch string) (wire.Pass, error) {
	pass := wire.Pass{Token: rand.Text()}
	err := db.Write(ctx, func(tx *store.Tx) error {
		player, err := tx.TakeLaunch(hashOf(launch), &pass.LaunchChoices)
		if err != nil {
			return err
		}
		return tx.AddPlayersToken(player, hashOf(pass.Token), store.Now().Add(passLife))
	})
	if errors.Is(err, store.ErrNotFound) {
		return wire.Pass{}, refusal.Forbidden("bad_launch", "This link has been used, or is older than two minutes.")
	}
	return pass, err
}
