package rounds

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// RoundsSearched is how far back a review looks for a player who has no part in the round itself.
const RoundsSearched = 100

// Review is what an amendment would do, for the supervisor who is about to confirm it.
type Review struct {
	// Before is the round's result as it stands, and After what it would become. A void and an adjustment have no After.
	Before, After string
	// Earlier has the amendments that the round has had already.
	Earlier []Amendment
	// Changes has the players who would gain or lose, the largest amounts first. Unchanged counts the round's other players.
	Changes   []Change
	Unchanged int
	Sums      game.Sums
	// Outsiders are players who would be paid or charged, and who have no bet or action in the round.
	Outsiders []Outsider
	// Erased counts the players among the Changes who have been erased.
	Erased int
	// Basis has the facts that the review rests on: the round's record, the number of its amendments, and every player's change.
	// If they are not the same when the supervisor confirms, the review is out of date.
	Basis []any
}

// Outsider is a player whom an adjustment names although the round does not. It may be a mistyped number, or a dice player
// whose stake has been standing since an earlier round.
type Outsider struct {
	Change

	// LastRound is the last round in which the player had a part, if it is among the [RoundsSearched] before this one.
	LastRound string
}

// ReviewOf works out what a command would do to the round id of the game g. It stores nothing.
func ReviewOf(tx *store.Tx, g *game.Game, id store.RoundID, cmd Proposal) (Review, error) {
	outcome, err := outcomeOf(tx, g, id, cmd)
	if err != nil {
		return Review{}, err
	}
	correction := outcome.Correction
	past, err := tx.PastRound(id)
	if err != nil {
		return Review{}, err
	}
	r := Review{Sums: outcome.Incident.Sums}
	if r.Earlier, err = amendmentsOf(tx, g, id); err != nil {
		return Review{}, err
	}
	if r.Before, err = resultIn(g, past.Record); err != nil {
		return Review{}, err
	}
	if r.After, err = resultAfter(g, correction); err != nil {
		return Review{}, err
	}
	if r.Changes, err = withNicknames(tx, largestFirst(correction.Changes)); err != nil {
		return Review{}, err
	}
	if r.Erased, err = countErased(tx, r.Changes); err != nil {
		return Review{}, err
	}
	r.Unchanged = len(correction.Changes) - len(r.Changes)
	r.Basis = []any{past.Record, len(r.Earlier), correction.Changes}
	// A correction with a record settles the round's own bets again, so it can only concern the round's players.
	if correction.Record == nil {
		r.Outsiders, err = outsidersAmong(tx, id, r.Changes)
	}
	return r, err
}

// WasAccepted reports whether a table has accepted the command with that idempotency key from a sender, for the round id.
func WasAccepted(tx *store.Tx, id store.RoundID, sender game.Sender, key string) (bool, error) {
	receipts, err := tx.Receipts([]store.ReceiptKey{{Book: id.Book, Round: id.Number, Sender: sender.Key(), ID: key}})
	return len(receipts) > 0, err
}

// resultAfter returns how the round ends according to a correction. It is empty for a void and for an adjustment.
func resultAfter(g *game.Game, correction *game.Correction) (string, error) {
	if correction.Record == nil || correction.Void {
		return "", nil
	}
	record, err := json.Marshal(correction.Record)
	if err != nil {
		return "", err
	}
	return resultIn(g, record)
}

// largestFirst returns the changes that move money, ordered by their value, whether they are gains or losses.
func largestFirst(changes []game.Change) []game.Change {
	moving := slices.DeleteFunc(slices.Clone(changes), func(c game.Change) bool { return c.Difference == 0 })
	slices.SortStableFunc(moving, func(a, b game.Change) int {
		return cmp.Compare(b.Denomination.Cost(Change{Change: b}.Size()), a.Denomination.Cost(Change{Change: a}.Size()))
	})
	return moving
}

func countErased(tx *store.Tx, changes []Change) (count int, err error) {
	players := store.NewBulkRows(len(changes), "player BIGINT")
	for _, change := range changes {
		players.Add(change.Player)
	}
	const query = `SELECT id FROM bulk_rows CROSS JOIN players WHERE id = player AND erased_at IS NOT NULL`
	err = tx.EachWith(players, query, []any{new(int64)}, func() error {
		count++
		return nil
	})
	return count, err
}

func outsidersAmong(tx *store.Tx, id store.RoundID, changes []Change) ([]Outsider, error) {
	var outsiders []Outsider
	for _, change := range changes {
		last, err := lastRoundOf(tx, change.Player, id, RoundsSearched)
		if err != nil {
			return nil, err
		}
		if last == id.Number {
			continue
		}
		outsider := Outsider{Change: change}
		if last != 0 {
			outsider.LastRound = store.RoundID{Book: id.Book, Number: last}.String()
		}
		outsiders = append(outsiders, outsider)
	}
	return outsiders, nil
}

// lastRoundOf returns the number of the last round in which a player acted or had a bet decided, or 0. It looks at the round
// id, and at as many rounds before it as earlier says.
func lastRoundOf(tx *store.Tx, player ledger.PlayerID, id store.RoundID, earlier int64) (int64, error) {
	const query = `
		SELECT coalesce(max(round), 0) FROM results WHERE book = ? AND round >= ? AND round <= ? AND correction = 0 AND player_id = ?`
	var number int64
	err := tx.One(query, []any{id.Book, id.Number - earlier, id.Number, player}, &number)
	return number, err
}
