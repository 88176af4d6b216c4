package office

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// amend shows the review of a void, correction or adjustment, and carries the command out once that review is confirmed.
func (o *Office) amend(v visit) (answer, error) {
	round, err := o.roundInPath(v)
	if err != nil {
		return answer{}, err
	}
	t, err := o.Lobby.Table(round.Table)
	if err != nil {
		return answer{}, err
	}
	form, err := filledAmendForm(v, t.Spec().Game, round.Round)
	if err != nil {
		return answer{}, err
	}
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (review, error) {
		return o.reviewOf(tx, t.Spec().Game, v.who, form)
	})
	switch {
	case err != nil:
		return refusedAmendForm(form, err)
	case page.IsDone && v.hasConfirmed():
		return answer{goTo: Path + "/rounds/" + round.Round}, nil
	case !v.hasConfirmed():
		return page.shown(http.StatusOK), nil
	case v.FormValue("reviewed") != page.digest:
		page.IsStale = true
		return page.shown(http.StatusConflict), nil
	}
	return o.submitAmendment(v, t, page)
}

// submitAmendment sends a command whose review has been confirmed.
func (o *Office) submitAmendment(v visit, t table.Table, page review) (answer, error) {
	form := page.Form
	command, err := form.command()
	if err != nil {
		return refusedAmendForm(form, err)
	}
	text, err := command.JSON(t.Spec().Game)
	if err != nil {
		return answer{}, err
	}
	sent, err := o.sendOrFile(v, t, text, Path+"/rounds/"+form.Round)
	if err == nil {
		return sent, nil
	}
	if problem := o.problemOf(err); problem.Status >= http.StatusInternalServerError {
		page.IsUnanswered = true
		return page.shown(problem.Status), nil
	}
	return refusedAmendForm(form, err)
}

// refusedAmendForm shows the form again with what was typed, and with the reason why it was refused. A failure of the server
// gets the usual error page instead, because this page says that nothing was changed, which may then be untrue.
func refusedAmendForm(form amendForm, err error) (answer, error) {
	refused, isRefusal := refusal.Of(err)
	if !isRefusal {
		return answer{}, err
	}
	problem := wire.ProblemOf(refused)
	data := struct {
		Form    amendForm
		Refusal string
	}{Form: form, Refusal: problem.Detail}
	return show("amend-form", "Round "+form.Round, data).withStatus(problem.Status), nil
}
