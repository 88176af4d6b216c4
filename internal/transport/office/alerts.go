package office

import (
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

const alertsPath = Path + "/alerts"

var alertTitles = map[risk.Kind]string{
	risk.OppositeBets: "Opposite bets", risk.Counting: "Card counting", risk.PlayerLuck: "A player beyond chance",
	risk.DealerLuck: "A dealer beyond chance", risk.TableRTP: "RTP outside its band", risk.LargeWin: "Large win",
	risk.LargeStake: "Large stake", risk.SelfCheck: "Self-check failed", risk.LostRegister: "Self-exclusions may be lost",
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
}

func (o *Office) alert(v visit) (answer, error) {
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (page alertPage, _ error) {
		alert, err := risk.Find(tx, numberIn(v.PathValue("id")))
		if err != nil {
			return page, err
		}
		var notesErr, deliveriesErr error
		page.Notes, notesErr = risk.NotesOn(tx, alert.ID)
		page.Deliveries, deliveriesErr = risk.DeliveriesOf(tx, alert.ID)
		page.shownAlert, err = showAlert(tx, alert)
		return page, errors.Join(notesErr, deliveriesErr, err)
	})
	return show("alert", fmt.Sprintf("Alert %d: %s", page.ID, alertTitles[page.Kind]), page), err
}

// reviewAlert takes the form that adds a note or dismisses.
func (o *Office) reviewAlert(v visit) (answer, error) {
	text := v.PostFormValue("text")
	key := digestOf(v.PostFormValue("id"), v.who.Key(), text)
	review := risk.Review{Alert: numberIn(v.PathValue("id")), Key: key, By: v.who.Name, Text: text}
	err := o.Store.Write(v.Context(), func(tx *store.Tx) error {
		if v.PostFormValue("do") == "dismiss" {
			return review.Dismiss(tx, v.seen())
		}
		return review.AddNote(tx)
	})
	return answer{goTo: fmt.Sprint(alertsPath, "/", review.Alert)}, err
}
