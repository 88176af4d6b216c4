package office

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const approvalsPath = Path + "/approvals"

type approvalsPage struct {
	Refusal        string
	Waiting, Ended []shownRequest
}

// shownRequest is a request with its command taken apart.
type shownRequest struct {
	*approvals.Request

	Type string
	// Fields has the name and the value of each of the command's own fields.
	Fields [][2]string
	// IsInPlay is true if the command is about the round that was in play, which has no page yet.
	IsInPlay bool
	// Account is that of the player whom the command names, if anyone, and Earlier has the amendments that its round has had.
	// Both are read only for the page on which the request is decided.
	Account *reports.Account
	Earlier []rounds.Amendment
	// Review is what the command would do if it were approved now, with only the largest changes. It is nil if it would be refused.
	Review *rounds.Review
}

// IsAboutPools reports whether the request moves the jackpot's money, and so is about no round.
func (r shownRequest) IsAboutPools() bool { return r.Type == movePoolCommand }

// readContext reads what an approver must know besides the command itself.
func (r *shownRequest) readContext(tx *store.Tx) error {
	if r.IsInPlay {
		return nil
	}
	round, err := rounds.Read(tx, r.Round())
	r.Earlier = round.Amendments
	if err != nil || r.Player() == 0 {
		return err
	}
	account, err := reports.AccountOf(tx, r.Player())
	r.Account = &account
	return err
}

// largestChangesShown is how many players' changes an approver is shown.
const largestChangesShown = 10

// reviewRequest shows the approver what the person who asked was shown, as it stands now.
func (o *Office) reviewRequest(tx *store.Tx, r *shownRequest) error {
	// An approved request may have moved its money already.
	if r.IsInPlay || r.State != approvals.Pending {
		return nil
	}
	t, err := o.Lobby.Table(r.Table)
	if err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(r.Command, &fields) // A table has read it.
	move, err := rounds.MoveOf(t.Spec().Game, r.Type, fields)
	if err != nil {
		return err
	}
	proposal := rounds.Proposal{Command: game.Command{Sender: game.Sender{Role: game.RoleSupervisor}, Move: move}, Rates: o.Directory.Roster()}
	reviewed, err := rounds.ReviewOf(tx, t.Spec().Game, store.ParseRoundID(r.Round()), proposal)
	if _, isRefusal := refusal.Of(err); isRefusal {
		return nil
	}
	reviewed.Changes = reviewed.Changes[:min(len(reviewed.Changes), largestChangesShown)]
	r.Review = &reviewed
	return err
}

// waitingFor returns the requests that wait for a second person and are about one round.
func waitingFor(tx *store.Tx, round string) ([]shownRequest, error) {
	waiting, err := approvals.WaitingFor(tx, round)
	return shownRequests(waiting), err
}

func shownRequests(requests []approvals.Request) []shownRequest {
	shown := make([]shownRequest, len(requests))
	for i := range requests {
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(requests[i].Command, &fields) // A table has read it.
		shown[i] = shownRequest{Request: &requests[i], Type: plainValue(fields["type"]), IsInPlay: plainValue(fields["of"]) == ""}
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if !slices.Contains([]string{"type", "id", "round", "of"}, name) {
				shown[i].Fields = append(shown[i].Fields, [2]string{name, plainValue(fields[name])})
			}
		}
	}
	return shown
}

// plainValue writes a text, a list of texts or a number without JSON's punctuation.
func plainValue(value json.RawMessage) string {
	var text string
	var list []string
	switch {
	case json.Unmarshal(value, &text) == nil:
		return text
	case json.Unmarshal(value, &list) == nil:
		return strings.Join(list, " ")
	}
	return string(value)
}

func (o *Office) approvals(v visit) (answer, error) {
	page, err := o.readApprovals(v)
	return show("approvals", "Approvals", page), err
}

func (o *Office) readApprovals(v visit) (approvalsPage, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (approvalsPage, error) {
		waiting, waitingErr := approvals.Waiting(tx)
		ended, err := approvals.Ended(tx)
		page := approvalsPage{Waiting: shownRequests(waiting), Ended: shownRequests(ended)}
		for i := range page.Waiting {
			err = errors.Join(err, page.Waiting[i].readContext(tx), o.reviewRequest(tx, &page.Waiting[i]))
		}
		return page, errors.Join(waitingErr, err)
	})
}

// decide takes the forms that approve and reject. After a refusal it shows the requests as they are now.
func (o *Office) decide(v visit) (answer, error) {
	id := numberIn(v.PathValue("id"))
	amount, _ := money.Parse(v.PostFormValue("amount")) // Text that is no amount gives 0, which no request moves.
	var err error
	switch {
	case v.PostFormValue("do") == "reject":
		_, err = o.Approvals.Reject(v.Context(), v.who, id, v.PostFormValue("reason"))
	case v.hasConfirmed():
		_, err = o.Approvals.Approve(v.Context(), v.who, id, amount)
	default:
		err = errUnknownAction
	}
	if _, isRefusal := refusal.Of(err); !isRefusal {
		return answer{goTo: approvalsPath}, err
	}
	problem := o.problemOf(err)
	page, err := o.readApprovals(v)
	page.Refusal = problem.Detail
	if name := fmt.Sprint("Request ", id); !strings.HasPrefix(problem.Detail, name) {
		page.Refusal = name + ": " + problem.Detail
	}
	return show("approvals", "Approvals", page).withStatus(problem.Status), err
}

// sendOrFile sends a command to a table. If it needs a second person, it is filed for approval instead. The answer leads to the
// address done, or to the approvals.
func (o *Office) sendOrFile(v visit, t table.Table, command []byte, done string) (answer, error) {
	_, err := t.Do(v.Context(), v.who, command)
	if approvals.IsNeeded(err) {
		err = o.Approvals.File(v.Context(), t.Spec().ID, v.who, command, err)
	}
	if approvals.IsNeeded(err) {
		return answer{goTo: approvalsPath}, nil
	}
	return answer{goTo: done}, err
}
