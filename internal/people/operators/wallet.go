package operators

import (
	"cmp"
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// The forms of the wallet protocol.
const (
	Hub88  = "hub88"
	Caleta = "caleta"
)

const (
	longestToken     = 1000
	longestPublicKey = 4000
)

// Wallet is where an operator keeps its players' money, if it does not transfer it.
type Wallet struct {
	URL       string `json:"url" doc:"The wallet's routes are under it. It must be https, except on loopback."`
	Form      string `json:"form" enum:"hub88,caleta"`
	PublicKey string `json:"public_key" doc:"The PEM that checks the operator's launch calls. It can have several keys."`
}

// PublicKeys returns the keys that the operator's signatures are checked with. It is empty if any of them cannot be used.
func (w Wallet) PublicKeys() (keys []*rsa.PublicKey) {
	for block, rest := pem.Decode([]byte(w.PublicKey)); block != nil; block, rest = pem.Decode(rest) {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		key, isRSA := parsed.(*rsa.PublicKey)
		if !isRSA || key.N.BitLen() < 2048 {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

func (w *Wallet) check() error {
	if w == nil {
		return nil
	}
	address, err := url.Parse(w.URL)
	switch {
	case err != nil || !webaddress.IsLink(w.URL) || len(w.URL) > longestAddress || address.User != nil || strings.ContainsAny(w.URL, "?#"):
		return wrong("wallet.url", `must be like "https://wallet.example/sabot", without a query or a password`)
	case !webaddress.IsSafeToCall(w.URL):
		return wrong("wallet.url", "must start with https://, because a wallet's answers are not signed")
	case w.Form != Hub88 && w.Form != Caleta:
		return wrong("wallet.form", "must be %q or %q", Hub88, Caleta)
	case len(w.PublicKey) > longestPublicKey || len(w.PublicKeys()) == 0:
		return wrong("wallet.public_key", "must be an RSA key of at least 2,048 bits, which starts with -----BEGIN PUBLIC KEY-----")
	}
	return nil
}

// keepWalletInUse refuses to remove a wallet that has players, whose wins could then never be paid.
func (e Edit) keepWalletInUse(tx *store.Tx, before, after *Wallet) error {
	if before == nil || after != nil {
		return nil
	}
	isInUse := false
	err := tx.One(`SELECT EXISTS (SELECT 1 FROM wallet_players WHERE operator_id = ?)`, []any{e.ID}, &isInUse)
	return cmp.Or(err, game.Require(!isInUse, wrong("wallet", "cannot be removed, because it has players")))
}

// CheckHasWallet refuses an operator who has no wallet. It also works on a database of format 1, where none has.
func CheckHasWallet(tx *store.Tx, id string) error {
	isOutdated, err := tx.IsOutdated()
	var settings Settings
	if err == nil && !isOutdated && validID.MatchString(id) {
		err = store.IgnoreNotFound(tx.One(`SELECT settings FROM operators WHERE id = ?`, []any{id}, store.JSONColumn(&settings)))
	}
	return cmp.Or(err, game.Require(settings.Wallet != nil, fmt.Errorf("there is no operator %.40q with a wallet", id)))
}

// WalletOf returns an operator's wallet, or nil.
func (r *Roster) WalletOf(operator string) *Wallet {
	if o := r.operators[operator]; o != nil {
		return o.Wallet
	}
	return nil
}

// StartWalletSession creates a player whose money stays in the operator's wallet, or finds them, and keeps the token for the calls
// about them. A player whom the operator has created by its key becomes such a player, unless their balance has been used.
func (s Scope) StartWalletSession(ctx context.Context, asked NewPlayer, token, table string) error {
	if _, err := plaintext.Line(token, longestToken); err != nil {
		return refusal.Invalid("malformed", "The token %s.", err)
	}
	return s.addPlayer(ctx, asked, func(tx *store.Tx, player ledger.PlayerID) error {
		sheet, err := tx.Sheet(ledger.Player(player))
		if err != nil {
			return err
		}
		switch balance := sheet.Balance(ledger.Player(player)); {
		case balance.HasWallet:
		case balance.Version > 0:
			return refusal.Conflict("wrong_wallet", "The player %q has a balance here, so their money cannot be in a wallet.", asked.Player)
		default:
			err = tx.GiveWallet(player)
		}
		const query = `
			INSERT INTO wallet_players (player_id, operator_id, token, table_id) VALUES (?, ?, ?, ?)
			ON CONFLICT (player_id) DO UPDATE SET token = excluded.token, table_id = excluded.table_id`
		return errors.Join(err, tx.Exec(query, player, s.Operator.ID, token, table))
	})
}
