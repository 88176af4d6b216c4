package office

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

// review is the page that shows what an amendment would do, and asks the supervisor to confirm it.
type review struct {
	rounds.Review

	Form amendForm
	// Waiting has the round's requests for a second person, which may be for the very same thing.
	Waiting []shownRequest
	// IsDone is set if this very command has been carried out. Review is then empty.
	IsDone bool
	// digest is a hash of the command, the round and the amounts. The confirmation sends it back, and is refused if it has changed.
	digest string

	// IsStale is set if the confirmation that was sent had another digest, and IsUnanswered if the table did not answer it.
	IsStale, IsUnanswered bool
}

func (o *Office) reviewOf(tx *store.Tx, g *game.Game, by game.Sender, form amendForm) (review, error) {
	id := store.ParseRoundID(form.Round)
	isDone, err := rounds.WasAccepted(tx, id, by, form.commandID())
	if err != nil || isDone {
		return review{Form: form, IsDone: isDone}, err
	}
	move, err := form.move()
	if err != nil {
		return review{}, err
	}
	reviewed, err := rounds.ReviewOf(tx, g, id, rounds.Proposal{Command: game.Command{Sender: by, Move: move}, Rates: o.Directory.Roster()})
	if err != nil {
		return review{}, err
	}
	digest := digestOf(append([]any{form.commandID()}, reviewed.Basis...)...)
	waiting, err := waitingFor(tx, form.Round)
	return review{Review: reviewed, Form: form, Waiting: waiting, digest: digest}, err
}

func (r review) shown(status int) answer {
	return answer{page: "review", title: fmt.Sprintf("Review: %s round %s", r.Form.Name, r.Form.Round), data: r, status: status}
}

// IsWriteOff reports whether the amendment only lowers a debt, and pays nothing.
func (r review) IsWriteOff() bool { return r.Form.Name == game.WriteOff }

// RoundsSearched is [rounds.RoundsSearched], for the page.
func (review) RoundsSearched() int { return rounds.RoundsSearched }

// Confirmation returns the form that carries the command out.
func (r review) Confirmation() confirmation {
	fields := map[string]string{"do": r.Form.Name, "id": r.Form.FormID, "reviewed": r.digest}
	for _, f := range r.Form.Fields {
		fields[f.Name] = f.Value
	}
	statement := "I have checked the round, the players and the amounts."
	if len(r.Outsiders) > 0 {
		statement = "I have checked the amount, and I mean this player although the round does not list them."
	}
	address := Path + "/rounds/" + r.Form.Round
	return confirmation{Address: address, Fields: fields, Statement: statement, Button: "Confirm", Cancel: address}
}
