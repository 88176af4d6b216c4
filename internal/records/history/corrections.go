package history

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// correctionFor returns a correction as a player sees it, with their own change if they have one.
func correctionFor(tx *store.Tx, c store.Correction, player ledger.PlayerID) (wire.Correction, error) {
	shown := wire.Correction{At: c.At, By: c.Staff, Reason: c.Reason, Void: c.Void}
	if c.HasRecord() {
		shown.Record = c.Record
	}
	result, err := tx.ResultOf(c.Round, c.Entry, player)
	if err != nil {
		return shown, store.IgnoreNotFound(err)
	}
	change, err := result.Change()
	shown.Change = &change
	return shown, err
}

// asCorrection returns a correction's line. It has the correction's time and record in place of the round's.
func (l line) asCorrection(tx *store.Tx) (wire.PlayedRound, error) {
	played := l.asRound()
	corrections, err := tx.Corrections(l.round.ID)
	if err != nil {
		return played, err
	}
	i := slices.IndexFunc(corrections, func(c store.Correction) bool { return c.Entry == l.correction })
	if i < 0 {
		return played, fmt.Errorf("round %s lacks a correction", l.round.ID)
	}
	correction, err := correctionFor(tx, corrections[i], l.result.Player)
	played.Correction = &correction
	played.Corrected = false
	played.EndedAt = correction.At
	if correction.Record != nil {
		played.Record = correction.Record
		played.Void = correction.Void
	}
	return played, err
}

// addCorrections lists a round's corrections. An adjustment is shown only to the player whom it concerns, and to staff
// who see all players.
func addCorrections(tx *store.Tx, played *wire.PlayedRound, player ledger.PlayerID, seesAllPlayers bool) error {
	corrections, err := tx.Corrections(store.ParseRoundID(played.Round))
	if err != nil {
		return err
	}
	for _, correction := range corrections {
		shown, err := correctionFor(tx, correction, player)
		if err != nil {
			return err
		}
		played.VoidedLater = played.VoidedLater || correction.Void
		played.Corrected = played.Corrected || correction.HasRecord()
		if correction.HasRecord() || shown.Change != nil || seesAllPlayers {
			played.Corrections = append(played.Corrections, shown)
		}
	}
	return nil
}
