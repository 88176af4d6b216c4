// Package people knows who is who: guests, staff, their names, tokens and passwords.
package people

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const longestNickname = 20

// gems start the nicknames that guests are given. They read well in each of the pages' languages.
var gems = [...]string{"Jade", "Onyx", "Opal", "Topaz", "Rubin", "Agat", "Coral", "Lapis"}

// A token has 130 random bits, so a fast hash is enough to make a stolen database useless for signing in.
func hashOf(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

func madeUpNickname() string {
	return fmt.Sprintf("%s%d", gems[mathrand.IntN(len(gems))], 1000+mathrand.IntN(9000))
}

// AddGuest makes a player who starts with balance. It fills in only their id and token.
func AddGuest(ctx context.Context, db *store.Store, balance money.Amount) (wire.Guest, error) {
	guest := wire.Guest{Token: rand.Text()}

	err := db.Write(ctx, func(tx *store.Tx) error {
		player, err := tx.AddPlayer(madeUpNickname(), "")
		if err == nil {
			err = tx.AddPlayersToken(player, hashOf(guest.Token), time.Time{})
		}
		if err == nil && balance > 0 {
			_, err = tx.Pay(store.Payment{Player: player, Reason: ledger.Grant, Amount: balance, At: store.Now()})
		}
		guest.ID = int64(player)
		return err
	})
	return guest, err
}

// Identify returns who holds a token.
func Identify(ctx context.Context, db *store.Store, token string) (game.Sender, error) {
	sender, err := store.Get(ctx, db, func(tx *store.Tx) (game.Sender, error) { return tx.Bearer(hashOf(token)) })
	if errors.Is(err, store.ErrNotFound) {
		return game.Sender{}, refusal.UnknownSender("bad_token", "The token is not known here.")
	}
	return sender, err
}

// IdentifyAll returns who holds each of many tokens. Those that are not valid are left out.
func IdentifyAll(ctx context.Context, db *store.Store, tokens []string) (map[string]game.Sender, error) {
	hashes := make([][]byte, len(tokens))
	for i, token := range tokens {
		hashes[i] = hashOf(token)
	}
	byHash, err := store.Get(ctx, db, func(tx *store.Tx) (map[string]game.Sender, error) { return tx.Bearers(hashes) })
	if err != nil {
		return nil, err
	}
	holders := make(map[string]game.Sender, len(byHash))
	for i, token := range tokens {
		if holder, isValid := byHash[string(hashes[i])]; isValid {
			holders[token] = holder
		}
	}
	return holders, nil
}

// Describe returns a sender's name and balance.
func Describe(ctx context.Context, db *store.Store, sender game.Sender) (wire.Me, error) {
	return store.Get(ctx, db, func(tx *store.Tx) (wire.Me, error) { return describe(tx, sender) })
}

// Rename changes a player's nickname.
func Rename(ctx context.Context, db *store.Store, player ledger.PlayerID, nickname string) (err error) {
	if nickname, err = checkNickname(nickname); err != nil {
		return err
	}
	if imitatesTag(nickname) {
		return refusal.Invalid("bad_nickname", "The nickname holds something that looks like a player's tag.")
	}
	return db.Write(ctx, func(tx *store.Tx) error { return tx.SetNickname(player, nickname) })
}

func checkNickname(nickname string) (string, error) {
	line, err := plaintext.Line(nickname, longestNickname)
	if err != nil {
		return "", refusal.Invalid("bad_nickname", "The nickname %s.", err)
	}
	return line, nil
}

func describe(tx *store.Tx, sender game.Sender) (me wire.Me, err error) {
	me = wire.Me{ID: sender.ID, Role: sender.Role}
	if me.Nickname, err = tx.NameOf(sender); err != nil {
		return me, err
	}
	if player, isPlayer := sender.Player(); isPlayer {
		me.Tag = player.Tag()
		balance, err := tx.Balance(ledger.Player(player))
		debt, debtErr := tx.Balance(ledger.Debt(player))
		me.Balance, me.BalanceVersion, me.Debt = balance.Amount, balance.Version, -debt.Amount
		return me, errors.Join(err, debtErr)
	}
	return me, nil
}
