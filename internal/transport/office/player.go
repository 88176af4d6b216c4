package office

import (
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/notes"
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// accountInPath returns the account of the player whose number is in the request's path. For a partner, another
// operator's player does not exist.
func (o *Office) accountInPath(v visit) (reports.Account, error) {
	account, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (reports.Account, error) {
		return reports.AccountOf(tx, ledger.PlayerID(numberIn(v.PathValue("id"))))
	})
	if errors.Is(err, store.ErrNotFound) || err == nil && !v.sees(account.Operator) {
		return reports.Account{}, refusal.NotFound("unknown_player", "There is no player %.24q.", v.PathValue("id"))
	}
	return account, err
}

type playerPage struct {
	Account      reports.Account
	Protection   *protection.Protection
	History      wire.History
	Payments     wire.Transactions
	Notes        []notes.Note
	Restrictions []store.AuditEntry
	Refusals     []refusals.Refusal
	Sessions     []history.Session
	Alerts       []risk.Alert
	// RoundOfDebt is the round that a write-off is filed under.
	RoundOfDebt string
	// Seen is the id of the audit log's newest line. The forms that lift a restriction send it back.
	Seen int64
}

func (o *Office) player(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	page := playerPage{Account: account}
	if page.Protection, err = o.Protection.Show(v.Context(), account.ID); err != nil {
		return answer{}, err
	}
	err = o.Store.Read(v.Context(), func(tx *store.Tx) error { return page.read(tx, v) })
	return show("player", fmt.Sprint("Player ", account.ID), page), err
}

func (p *playerPage) read(tx *store.Tx, v visit) (err error) {
	player := p.Account.ID
	reads := []func(){
		func() { p.History, err = history.Rounds(tx, player, v.historyPage("cursor")) },
		func() { p.Payments, err = history.Transactions(tx, player, v.historyPage("payments")) },
		func() { p.Refusals, err = refusals.OfPlayer(tx, player) },
		func() { p.Sessions, err = history.Sessions(tx, player, pageLength) },
	}
	if v.may("GET " + alertsPath) {
		reads = append(reads, func() { p.Alerts, err = risk.Alerts(tx, risk.Filter{Player: player}, 0, pageLength) })
	}
	// What the studio's staff write about a player can name other operators' players.
	if v.operator == "" {
		reads = append(reads,
			func() { p.Notes, err = notes.About(tx, player) },
			func() { p.Restrictions, err = auditlog.Restrictions(tx, player) },
			func() { p.Seen, err = auditlog.LastID(tx) },
		)
	}
	for _, read := range reads {
		read()
		if err != nil {
			return err
		}
	}
	if p.Account.Debt > 0 {
		p.RoundOfDebt, err = history.RoundOfDebt(tx, player)
	}
	return err
}

func (o *Office) addNote(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	text := v.PostFormValue("text")
	key := digestOf(v.PostFormValue("id"), v.who.Key(), text)
	return answer{goTo: fmt.Sprint(Path, "/players/", account.ID)}, notes.Add(v.Context(), o.Store, account.ID, key, v.who.Name, text)
}
