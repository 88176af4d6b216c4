package office

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// tablesNamed returns the table that a form names or, if it names none, all tables.
func (o *Office) tablesNamed(v visit) (table.Lobby, error) {
	id := v.FormValue("table")
	if id == "" {
		return o.Lobby, nil
	}
	t, err := o.Lobby.Table(id)
	return table.Lobby{t}, err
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
	return answer{goTo: Path + "/"}, sendToEach(v, tables, "pause")
}

type resumePage struct {
	// Pauses are those that are in force.
	Pauses []store.Incident
	// IsStale is set if a table was paused after the form that was sent had been opened.
	IsStale      bool
	Confirmation confirmation
}

// resume ends the pauses that its form listed. It never ends one that somebody has begun since.
func (o *Office) resume(v visit, tables table.Lobby) (answer, error) {
	var page resumePage
	var newest int64
	err := o.Store.Read(v.Context(), func(tx *store.Tx) error {
		for _, t := range tables {
			pause, err := tx.LatestPause(t.Spec().ID)
			if errors.Is(err, store.ErrNotFound) {
				continue
			} else if err != nil {
				return err
			}
			newest = max(newest, pause.ID)
			if t.Listing().Floor.Paused {
				page.Pauses = append(page.Pauses, pause)
			}
		}
		return nil
	})
	if err != nil {
		return answer{}, err
	}
	if v.hasConfirmed() && newest <= v.seen() {
		return answer{goTo: Path + "/"}, sendToEach(v, tables, "resume")
	}
	page.IsStale = v.hasConfirmed()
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

// sendToEach pauses or resumes tables. It goes on past a table that refuses, so that as many as can will follow.
func sendToEach(v visit, tables table.Lobby, kind string) (err error) {
	for _, t := range tables {
		seen, failed := t.Look(v.Context(), v.who)
		if failed == nil && seen.Floor.Paused == (kind == "resume") {
			failed = sendInAnyRound(v, t, map[string]any{"id": rand.Text(), "type": kind, "reason": v.FormValue("reason")})
		}
		err = errors.Join(err, failed)
	}
	return err
}

// sendInAnyRound sends a command that is about the table and not about a round, so it must never carry one that moves money.
// It tries again if the table moves on between the look and the command.
func sendInAnyRound(v visit, t table.Table, fields map[string]any) (err error) {
	const attempts = 5
	for range attempts {
		var seen wire.Table
		if seen, err = t.Look(v.Context(), v.who); err != nil {
			break
		}
		command := map[string]any{"round": seen.Round}
		maps.Copy(command, fields)
		text, _ := json.Marshal(command) // It has only text and numbers.
		if _, err = t.Do(v.Context(), v.who, text); refusal.CodeOf(err) != "wrong_round" {
			break
		}
	}
	return err
}
