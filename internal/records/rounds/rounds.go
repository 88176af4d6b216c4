// Package rounds tells a supervisor everything about a round that has ended: what happened, who dealt, each player's part and
// how it was amended. It also works out what a further amendment would do, so that it can be reviewed before it is made.
//
// An amendment is a void, a correction or an adjustment of a round that was paid. All three are stored as a [store.Correction].
package rounds

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// Detail is a round with all that a supervisor can see of it, but for the players' parts, which [PartsOf] returns.
type Detail struct {
	wire.PlayedRound

	Story      Story
	Amendments []Amendment
}

// Read returns the round with that id.
func Read(tx *store.Tx, id string) (Detail, error) {
	round, err := history.Round(tx, id, 0, true)
	if err != nil {
		return Detail{}, err
	}
	g, known := games.Named(round.Game)
	if !known {
		return Detail{}, fmt.Errorf("this Sabot has no game %q", round.Game)
	}
	story, err := storyOf(tx, g, round)
	if err != nil {
		return Detail{}, err
	}
	amendments, err := amendmentsOf(tx, g, store.ParseRoundID(id))
	return Detail{PlayedRound: round, Story: story, Amendments: amendments}, err
}

// CanBeAmended is false for a round that was voided, in play or after it was paid.
func (d Detail) CanBeAmended() bool { return !d.Void && !d.VoidedLater }

// Summary is a round in a list.
type Summary struct {
	ID      store.RoundID
	EndedAt time.Time
	// Void is true if the round was voided in play, and VoidedLater if it was voided after it was paid.
	Void, VoidedLater bool
	// Corrected is true if the round was given other cards, and Adjusted if a player was paid or charged for it afterwards.
	Corrected, Adjusted bool
}

// isAdjustment is the SQL that tells an adjustment in the table corrections, named c, from a remedy such as a goodwill payment.
const isAdjustment = `EXISTS (SELECT 1 FROM incidents i WHERE i.book = c.book AND i.entry = c.entry AND i.kind = 'adjust')`

// Latest returns a shared table's rounds, newest first. It starts at the round with the number start, or at the newest if start is 0.
func Latest(tx *store.Tx, table string, start int64, limit int) ([]Summary, error) {
	const hasCorrection = `EXISTS (SELECT 1 FROM corrections c WHERE c.book = rounds.book AND c.round = rounds.number AND `
	const query = `
		SELECT book, number, ended_at, void, ` + hasCorrection + `c.void = 1),
			` + hasCorrection + `c.void = 0 AND c.record <> 'null'), ` + hasCorrection + isAdjustment + `)
		FROM rounds WHERE book = ? AND number <= ? ORDER BY number DESC LIMIT ?`
	return store.List(tx, query, []any{table, cmp.Or(start, math.MaxInt64), limit}, func(r *Summary) []any {
		return []any{&r.ID.Book, &r.ID.Number, store.TimeColumn(&r.EndedAt), &r.Void, &r.VoidedLater, &r.Corrected, &r.Adjusted}
	})
}
