package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

func correctionFor(tx *store.Tx, c store.Correction, player ledger.PlayerID) (wire.Correction, error) {
	seen := wire.Correction{At: c.At, By: c.Staff, Reason: c.Reason, Void: c.Void}
	if c.HasRecord() {
		seen.Record = c.Record
	}
	result, err := tx.Result(c.Round, c.Entry, player)
	if errors.Is(err, store.ErrNotFound) {
		return seen, nil
	} else if err != nil {
		return seen, err
	}
	return seen, json.Unmarshal(result.Detail, &seen.Change)
}

// asCorrection gives a line of history the time and the record of the correction that it is.
func asCorrection(tx *store.Tx, played wire.PlayedRound, line store.Played) (wire.PlayedRound, error) {
	corrections, err := tx.Corrections(line.Round.ID)
	i := slices.IndexFunc(corrections, func(c store.Correction) bool { return c.Entry == line.Correction })
	if i < 0 {
		return played, cmp.Or(err, fmt.Errorf("round %s lacks a correction", line.Round.ID))
	}
	seen, err := correctionFor(tx, corrections[i], line.Result.Player)
	played.Correction, played.Corrected, played.EndedAt = &seen, false, seen.At
	if seen.Record != nil {
		played.Record, played.Void = seen.Record, seen.Void
	}
	return played, err
}
