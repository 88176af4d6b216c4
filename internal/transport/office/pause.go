package office

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

// tablesNamed returns the table that a form names or, if it names none, all that are not closed.
func (o *Office) tablesNamed(v visit) ([]table.Table, error) {
	id := v.FormValue("table")
	if id == "" {
		return slices.DeleteFunc(slices.Clone(o.Lobby.All()), func(t table.Table) bool { return t.Listing().Floor.Closed }), nil
	}
	t, err := o.Lobby.Table(id)
	return []table.Table{t}, err
}

// pause shows and takes the forms that pause and resume one table, or all.
func (o *Office) pause(v visit) (answer, error) {
	tables, err := o.tablesNamed(v)
	switch {
	case err != nil:
		return answer{}, err
	case v.FormValue("do") == "resume":
		return o.resume(v, tables)
	case v.Method != http.MethodPost:
		return show("pause", "Pause", v.FormValue("table")), nil
	}
	return answer{goTo: Path + "/"}, setPaused(v, tables, true)
}

type resumePage struct {
	// Pauses has the pauses that are in force.
	Pauses []history.Incident
	// IsStale is set if a table was paused after the form that was sent had been opened.
	IsStale      bool
	Confirmation confirmation
}

// resume lists the pauses in force, and ends them once that is confirmed. If a table has been paused since the list was shown,
// it resumes nothing and shows the list again.
func (o *Office) resume(v visit, tables []table.Table) (answer, error) {
	ids := make([]string, len(tables))
	for i, t := range tables {
		ids[i] = t.Spec().ID
	}
	pauses, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]history.Incident, error) { return history.PausesInForce(tx, ids) })
	if err != nil {
		return answer{}, err
	}
	var newest int64
	for _, pause := range pauses {
		newest = max(newest, pause.ID)
	}
	if v.hasConfirmed() && newest <= v.seen() {
		return answer{goTo: Path + "/"}, setPaused(v, tables, false)
	}

	page := resumePage{Pauses: pauses, IsStale: v.hasConfirmed()}
	page.Confirmation = confirmation{
		Address: Path + "/pause", Cancel: Path + "/",
		Fields:    map[string]string{"do": "resume", "table": v.FormValue("table"), "seen": fmt.Sprint(newest)},
		Statement: "Play can go on.", Button: "Resume",
	}
	asking := show("resume", "Resume", page)
	if page.IsStale {
		asking.status = http.StatusConflict
	}
	return asking, nil
}

// setPaused pauses or resumes tables. It goes on past a table that refuses, so that as many as can will follow.
//
// A table that is paused for another reason is paused again, so that whoever resumes it sees both reasons.
func setPaused(v visit, tables []table.Table, paused bool) (err error) {
	move := game.Resume(v.FormValue("reason"))
	var reason string
	if paused {
		if reason, err = game.Reason(v.FormValue("reason")); err != nil {
			return err
		}
		move = game.Pause(reason)
	}
	for _, t := range tables {
		seen, failed := t.Look(v.Context(), v.who)
		if failed == nil && (seen.Floor.Paused != paused || seen.Floor.PauseReason != reason) {
			failed = sendInAnyRound(v, t, move)
		}
		err = errors.Join(err, failed)
	}
	return err
}

// sendInAnyRound sends a move for whichever round is in play, and tries again if a new round begins meanwhile. That defeats the
// check which ties a command to its round, so never use it for a move that moves money.
func sendInAnyRound(v visit, t table.Table, move game.Move) (err error) {
	const attempts = 5
	id := rand.Text()
	for range attempts {
		var seen wire.Table
		if seen, err = t.Look(v.Context(), v.who); err != nil {
			break
		}
		_, err = t.Submit(v.Context(), v.who, table.Command{ID: id, Round: seen.Round, Move: move})
		if refusal.CodeOf(err) != "wrong_round" {
			break
		}
	}
	return err
}
