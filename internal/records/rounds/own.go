package rounds

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// OwnRound is a round as one player may see it: the cards or dice, their own bets, and the corrections that concern them.
// It has nothing of any other player.
type OwnRound struct {
	wire.PlayedRound
	Owner   store.Player
	Moments []game.Moment
	Actions []Action
	// Amendments has a line for each of the round's Corrections.
	Amendments []OwnAmendment
}

// OwnAmendment is a correction with the result that it gave the round, if it changed that.
type OwnAmendment struct {
	wire.Correction
	Result string
}

// ReadOwn returns a round in which a player has a part.
func ReadOwn(tx *store.Tx, id string, player ledger.PlayerID) (own OwnRound, err error) {
	if err := tx.CheckHasPart(id, player); err != nil {
		return own, err
	}
	if own.PlayedRound, err = history.Round(tx, id, player, false); err != nil {
		return own, err
	}
	g, known := games.Named(own.Game)
	if !known {
		return own, fmt.Errorf("this Sabot has no game %q", own.Game)
	}
	for _, correction := range own.Corrections {
		amendment := OwnAmendment{Correction: correction}
		if correction.Record != nil && !correction.Void {
			if amendment.Result, err = resultIn(g, correction.Record); err != nil {
				return own, err
			}
		}
		own.Amendments = append(own.Amendments, amendment)
	}
	own.Actions = actionsIn(own.Detail)
	if own.Moments, err = g.Story(own.Record); err != nil {
		return own, err
	}
	own.Owner, err = tx.Player(player)
	return own, err
}
