package office

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// roundsSearched is how far back a review looks for a player who has no part in the round itself.
const roundsSearched = 100

// review is what a remedy would do, for the supervisor who is about to confirm it.
type review struct {
	Remedy remedy
	// IsDone is set if this very command has been carried out. The fields below are then empty.
	IsDone bool

	// Before is the round's result as it stands, and After what it would become. A void and an adjustment have no After.
	Before, After string
	// Earlier are the amendments that the round has had already.
	Earlier []amendment
	// Changes has the players who would gain or lose, the largest amounts first. Unchanged counts the round's other players.
	Changes   []namedChange
	Unchanged int
	Sums      game.Sums
	// Outsiders are players who would be paid or charged, and who have no bet or action in the round.
	Outsiders []outsider
	// digest stands for the command, the round and the amounts. A confirmation counts only while it is the same.
	digest string

	// IsStale is set if the confirmation that was sent had another digest, and IsUnanswered if the table did not answer it.
	IsStale, IsUnanswered bool
}

// namedChange is one player's part in an amendment.
type namedChange struct {
	game.Change

	Nickname string
}

type outsider struct {
	namedChange

	// LastRound is the last earlier round at the table in which the player had a part, if there is a recent one.
	LastRound string
}

func reviewOf(tx *store.Tx, g *game.Game, by game.Sender, form remedy) (r review, err error) {
	r.Remedy = form
	id := store.ParseRoundID(form.Round)
	key := store.ReceiptKey{Book: id.Book, Round: id.Number, Sender: by.Key(), ID: form.commandID()}
	receipts, err := tx.Receipts([]store.ReceiptKey{key})
	r.IsDone = len(receipts) > 0
	if err != nil || r.IsDone {
		return r, err
	}
	move, err := form.move()
	if err != nil {
		return r, err
	}
	outcome, err := history.Preview(tx, g, id, game.Command{Sender: by, Move: move})
	if err != nil {
		return r, err
	}
	r.Sums = outcome.Incident.Sums
	if r.Earlier, err = amendmentsOf(tx, g, id); err != nil {
		return r, err
	}
	if err := r.readChanges(tx, id, outcome.Correction); err != nil {
		return r, err
	}
	past, err := tx.PastRound(id)
	if err != nil {
		return r, err
	}
	r.digest = digestOf(form.commandID(), past.Record, len(r.Earlier), outcome.Correction.Changes)
	return r, r.readResults(g, past.Record, outcome.Correction)
}

func (r *review) readResults(g *game.Game, record []byte, correction *game.Correction) (err error) {
	r.Before, err = resultIn(g, record)
	if err != nil || correction.Record == nil || correction.Void {
		return err
	}
	corrected, err := json.Marshal(correction.Record)
	if err != nil {
		return err
	}
	r.After, err = resultIn(g, corrected)
	return err
}

func (r *review) readChanges(tx *store.Tx, id store.RoundID, correction *game.Correction) (err error) {
	changes := slices.DeleteFunc(slices.Clone(correction.Changes), func(c game.Change) bool { return c.Difference == 0 })
	r.Unchanged = len(correction.Changes) - len(changes)
	slices.SortStableFunc(changes, func(a, b game.Change) int {
		return cmp.Compare(max(b.Difference, -b.Difference), max(a.Difference, -a.Difference))
	})
	r.Changes, err = withNicknames(tx, changes)
	// A correction with a record settles the round's own bets again, so it can only concern the round's players.
	if err != nil || correction.Record != nil {
		return err
	}
	for _, change := range r.Changes {
		last, err := tx.LatestRoundOf(change.Player, id, roundsSearched+1)
		switch {
		case err != nil:
			return err
		case last == 0:
			r.Outsiders = append(r.Outsiders, outsider{namedChange: change})
		case last != id.Number:
			r.Outsiders = append(r.Outsiders, outsider{change, store.RoundID{Book: id.Book, Number: last}.String()})
		}
	}
	return nil
}

func withNicknames(tx *store.Tx, changes []game.Change) ([]namedChange, error) {
	ids := make([]ledger.PlayerID, len(changes))
	for i, change := range changes {
		ids[i] = change.Player
	}
	players, err := tx.Players(ids)
	named := make([]namedChange, len(changes))
	for i, change := range changes {
		named[i] = namedChange{change, players[change.Player].Nickname}
	}
	return named, err
}

func (r review) shown(status int) answer {
	return answer{page: "review", title: fmt.Sprintf("Review: %s round %s", r.Remedy.Name, r.Remedy.Round), data: r, status: status}
}

// RoundsSearched is [roundsSearched], for the page.
func (review) RoundsSearched() int { return roundsSearched }

// Confirmation returns the form that carries the command out.
func (r review) Confirmation() confirmation {
	fields := map[string]string{"do": r.Remedy.Name, "id": r.Remedy.FormID, "reviewed": r.digest}
	for _, f := range r.Remedy.Fields {
		fields[f.Name] = f.Value
	}
	statement := "I have checked the round, the players and the amounts."
	if len(r.Outsiders) > 0 {
		statement = "I have checked the amount, and I mean this player although the round does not list them."
	}
	address := Path + "/rounds/" + r.Remedy.Round
	return confirmation{Address: address, Fields: fields, Statement: statement, Button: "Confirm", Cancel: address}
}
