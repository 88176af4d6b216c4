package office

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

const alertsPath = Path + "/alerts"

var alertTitles = map[risk.Kind]string{
	risk.OppositeBets: "Opposite bets", risk.Counting: "Card counting", risk.PlayerLuck: "A player beyond chance",
	risk.DealerLuck: "A dealer beyond chance", risk.TableRTP: "RTP outside its band", risk.LargeWin: "Large win",
	risk.LargeStake: "Large stake", risk.SelfCheck: "Self-check failed",
}

// shownAlert is an alert with the accounts of its players.
type shownAlert struct {
	risk.Alert
	Accounts []reports.Account
}

func showAlert(tx *store.Tx, alert risk.Alert) (shownAlert, error) {
	shown := shownAlert{Alert: alert}
	for _, player := range []ledger.PlayerID{alert.Player, alert.Partner} {
		if player == 0 {
			continue
		}
		account, err := reports.AccountOf(tx, player)
		if err != nil {
			return shown, err
		}
		shown.Accounts = append(shown.Accounts, account)
	}
	return shown, nil
}

type alertsPage struct {
	risk.Filter
	Kinds      []risk.Kind
	Alerts     paged[shownAlert]
	Deliveries risk.Deliveries
}

func (o *Office) alerts(v visit) (answer, error) {
	isDismissed := v.FormValue("state") == "dismissed"
	page := alertsPage{Kinds: risk.Kinds, Filter: risk.Filter{OnlyOpen: !isDismissed, OnlyDismissed: isDismissed}}
	if kind := risk.Kind(v.FormValue("kind")); alertTitles[kind] != "" {
		page.Kind = kind
	}
	err := o.Store.Read(v.Context(), func(tx *store.Tx) error {
		alerts, err := risk.Alerts(tx, page.Filter, v.cursor(), rowsToRead)
		shown := make([]shownAlert, len(alerts))
		for i := 0; i < len(alerts) && err == nil; i++ {
			shown[i], err = showAlert(tx, alerts[i])
		}
		page.Alerts = pageOf(v, shown, func(a shownAlert) int64 { return a.ID })
		if err == nil {
			page.Deliveries, err = risk.DeliveriesOf(tx, 0)
		}
		return err
	})
	return show("alerts", "Risk", page), err
}

type alertPage struct {
	shownAlert
	Notes      []risk.Note
	Deliveries risk.Deliveries
	// FormID is random, so that a form which is sent twice counts once. Refusal and Typed are those of a form that has come back.
	FormID, Refusal, Typed string
}

func (v visit) alertInPath() int64 {
	id, _ := strconv.ParseInt(v.PathValue("id"), 10, 64) // Text that is no number gives 0, which no alert has.
	return id
}

func (o *Office) readAlert(v visit) (alertPage, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (page alertPage, _ error) {
		alert, err := risk.Find(tx, v.alertInPath())
		if err != nil {
			return page, err
		}
		var notesErr, deliveriesErr error
		page.FormID = rand.Text()
		page.Notes, notesErr = risk.NotesOn(tx, alert.ID)
		page.Deliveries, deliveriesErr = risk.DeliveriesOf(tx, alert.ID)
		page.shownAlert, err = showAlert(tx, alert)
		return page, errors.Join(notesErr, deliveriesErr, err)
	})
}

func (p alertPage) answer() answer {
	return show("alert", fmt.Sprintf("Alert %d: %s", p.ID, alertTitles[p.Kind]), p)
}

func (o *Office) alert(v visit) (answer, error) {
	page, err := o.readAlert(v)
	return page.answer(), err
}

// reviewAlert takes the form that adds a note or dismisses. After a refusal it shows the alert as it is now, with what was typed.
func (o *Office) reviewAlert(v visit) (answer, error) {
	text := v.PostFormValue("text")
	review := risk.Review{Alert: v.alertInPath(), Key: digestOf(v.PostFormValue("id"), v.who.Key(), text), By: v.who.Name, Text: text}
	err := o.Store.Write(v.Context(), func(tx *store.Tx) error {
		if v.PostFormValue("do") == "dismiss" {
			return review.Dismiss(tx, v.seen())
		}
		return review.AddNote(tx)
	})
	if _, isRefusal := refusal.Of(err); !isRefusal {
		return answer{goTo: fmt.Sprint(alertsPath, "/", review.Alert)}, err
	}
	problem := o.problemOf(err)
	page, err := o.readAlert(v)
	page.Refusal = problem.Detail
	page.Typed = text
	return page.answer().withStatus(problem.Status), err
}
