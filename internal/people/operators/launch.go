package operators

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// launchLife is how long a launch link can be used.
	launchLife = 2 * time.Minute
	// passLife is how long the session token lasts that the link is exchanged for.
	passLife = 24 * time.Hour
)

// LaunchRequest asks for a link that signs one of the operator's players in.
type LaunchRequest struct {
	// Player is the operator's id for the player.
	Player  string
	Choices wire.LaunchChoices
	// Origin starts the link, as in "https://games.example.com".
	Origin string
	// CheckTable refuses the id of a table that the operator does not have.
	CheckTable func(id string) error
}

// Launch returns a link that can be used once. It leads to the chosen table or to the lobby, and ends in "#launch=CODE".
// Browsers do not send a fragment, so the code reaches no server's log. The page exchanges it with [ExchangeLaunch].
func (s Scope) Launch(ctx context.Context, request LaunchRequest) (wire.Launch, error) {
	player, err := s.Player(ctx, request.Player)
	if err != nil {
		return wire.Launch{}, err
	}
	return s.LaunchPlayer(ctx, player, request)
}

// LaunchPlayer is [Scope.Launch] for a player who has been looked up, or for a new guest.
func (s Scope) LaunchPlayer(ctx context.Context, player store.Player, request LaunchRequest) (wire.Launch, error) {
	if err := request.check(player); err != nil {
		return wire.Launch{}, err
	}
	code := tokens.New()
	expiry := store.Now().Add(launchLife)
	err := s.db.WriteBeside(ctx, func(tx *store.Tx) error { return saveLaunch(tx, code, player.ID, expiry, request.Choices) })
	if err != nil {
		return wire.Launch{}, err
	}
	path := "/"
	if request.Choices.Table != "" {
		path = "/tables/" + request.Choices.Table
	}
	// A page's address is all that the server knows when it decides who may frame it.
	if s.Operator.ID != store.DefaultOperator {
		path += "?operator=" + s.Operator.ID
	}
	return wire.Launch{URL: request.Origin + path + "#launch=" + code, ExpiresAt: expiry}, nil
}

const longestLanguage = 35

func (r LaunchRequest) check(player store.Player) error {
	if r.Choices.Table != "" {
		if err := r.CheckTable(r.Choices.Table); err != nil {
			return err
		}
	}
	if player.Guard.IsBlocked() {
		return protection.ErrBlocked
	}
	if len(r.Choices.Language) > longestLanguage {
		return refusal.Invalid("malformed", "The language is a tag such as de or zh-CN, of at most %d characters.", longestLanguage)
	}
	for _, address := range []string{r.Choices.LobbyURL, r.Choices.CashierURL} {
		if address != "" && !webaddress.IsLink(address) {
			return refusal.Invalid("malformed", "The lobby's and the cashier's addresses must start with https:// or http://.")
		}
	}
	return nil
}

func saveLaunch(tx *store.Tx, code string, player ledger.PlayerID, expiry time.Time, choices wire.LaunchChoices) error {
	encoded, err := json.Marshal(choices)
	if err != nil {
		return err
	}
	const insert = `INSERT INTO launches (hash, player_id, expires_at, choices) VALUES (?, ?, ?, ?)`
	return tx.Exec(insert, tokens.Hash(code), player, expiry.UnixMilli(), string(encoded))
}

// ExchangeLaunch uses up the code of a launch link. It returns a session token for the player, with the operator's choices.
func ExchangeLaunch(ctx context.Context, db *store.Store, code string) (wire.Pass, error) {
	pass := wire.Pass{Token: tokens.New()}
	err := db.WriteBeside(ctx, func(tx *store.Tx) error {
		const query = `DELETE FROM launches WHERE hash = ? AND expires_at > ? RETURNING player_id, choices`
		var player ledger.PlayerID
		err := tx.One(query, []any{tokens.Hash(code), store.Now().UnixMilli()}, &player, store.JSONColumn(&pass.LaunchChoices))
		if err != nil {
			return err
		}
		return players.SaveToken(tx, player, pass.Token, store.Now().Add(passLife))
	})
	if errors.Is(err, store.ErrNotFound) {
		return wire.Pass{}, refusal.Forbidden("bad_launch", "This link has been used, or is older than two minutes.")
	}
	return pass, err
}
