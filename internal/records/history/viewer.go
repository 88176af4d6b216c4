package history

import (
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// RoundAsSeenBy returns a round with the bets of the player who is asked for. If that is 0, they are the viewer's own bets.
// Only staff other than dealers can ask for another player.
func RoundAsSeenBy(tx *store.Tx, viewer game.Sender, id string, asked ledger.PlayerID) (wire.PlayedRound, error) {
	self, _ := viewer.Player()
	seesAll := viewer.Role.SeesAllPlayers()
	if asked == 0 || asked == self {
		return Round(tx, id, self, seesAll)
	}
	if !seesAll {
		return wire.PlayedRound{}, refusal.Forbidden("forbidden", "Only a supervisor can see another player's bets.")
	}
	// In a dispute, a mistyped number must not look like a player who placed no bet.
	_, err := tx.Player(asked)
	if errors.Is(err, store.ErrNotFound) {
		return wire.PlayedRound{}, store.ErrUnknownPlayer(asked)
	}
	if err != nil {
		return wire.PlayedRound{}, err
	}
	return Round(tx, id, asked, seesAll)
}
