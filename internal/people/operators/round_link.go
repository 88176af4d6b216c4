package operators

import (
	"context"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
)

// RoundLinkPath starts the path of a link to one player's round. The link's code follows.
const RoundLinkPath = "/round-links/"

// RoundLink is what such a link shows.
type RoundLink struct {
	Player ledger.PlayerID
	Round  string
}

// LinkTo returns a link that shows one player's part in a round to anyone who has it, until it expires. The link starts with origin.
func (s Scope) LinkTo(ctx context.Context, shown RoundLink, origin string, life time.Duration) (wire.Link, error) {
	code, expiry := tokens.New(), store.Now().Add(life)
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.CheckHasPart(shown.Round, shown.Player); err != nil {
			return err
		}
		const insert = `INSERT INTO round_links (hash, player_id, round, expires_at) VALUES (?, ?, ?, ?)`
		return errors.Join(
			tx.Exec(`DELETE FROM round_links WHERE expires_at <= ?`, store.Now().UnixMilli()),
			tx.Exec(insert, tokens.Hash(code), shown.Player, shown.Round, expiry.UnixMilli()),
		)
	})
	return wire.Link{URL: origin + RoundLinkPath + code, ExpiresAt: expiry}, err
}

// FollowRoundLink returns what the link with a code shows.
func FollowRoundLink(tx *store.Tx, code string) (link RoundLink, _ error) {
	const query = `SELECT player_id, round FROM round_links WHERE hash = ? AND expires_at > ?`
	err := tx.One(query, []any{tokens.Hash(code), store.Now().UnixMilli()}, &link.Player, &link.Round)
	if errors.Is(err, store.ErrNotFound) {
		return link, refusal.NotFound("unknown_round", "This link has expired, or was not copied whole. Ask for a new one.")
	}
	return link, err
}
