package office

import (
	"fmt"
	"net/http"

	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/records/reports"
)

func (o *Office) exportPlayer(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	export := privacy.Export{Store: o.Store, Player: account.ID, Currency: o.Config.Currency, IsForStudio: true}
	return answer{file: sentFile(func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="player-%d.json"`, account.ID))
		if export.Send(v.Context(), w) != nil {
			// The download must fail, or it would pass for the whole export.
			panic(http.ErrAbortHandler)
		}
	})}, export.Note(v.Context(), v.who.Name)
}

type erasurePage struct {
	Account      reports.Account
	Confirmation confirmation
	// Refusal says why the erasure that was just asked for has not happened.
	Refusal string
}

// erasePlayer asks first. If the erasure is refused, it shows the same page again, with the reason.
func (o *Office) erasePlayer(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	back := fmt.Sprint(Path, "/players/", account.ID)
	if !account.ErasedAt.IsZero() {
		return answer{goTo: back}, nil
	}
	title := fmt.Sprint("Erase player ", account.ID)
	page := erasurePage{Account: account, Confirmation: confirmation{
		Address: back + "/erasure", Statement: "This is the right player, and I know that it cannot be undone.", Button: "Erase", Cancel: back,
	}}
	if !v.hasConfirmed() {
		return show("erasure", title, page), nil
	}
	err = o.Eraser.Erase(v.Context(), privacy.Asker{Name: v.who.Name, IsStudio: true}, account.ID)
	if err == nil {
		return answer{goTo: back}, nil
	}
	problem := o.problemOf(err)
	page.Refusal = problem.Detail
	return show("erasure", title, page).withStatus(problem.Status), nil
}
