package office

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"

	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/table"
	"github.com/sabot-games/sabot/internal/wire"
)

type liveTable struct {
	wire.Listing
	wire.Risk
}

func liveTableOf(v visit, t table.Table) (liveTable, error) {
	risk, err := t.Risk(v.Context(), v.who)
	return liveTable{t.Listing(), risk}, err
}

func (o *Office) tables(v visit) (answer, error) {
	var tables []liveTable
	for _, t := range o.Lobby {
		live, err := liveTableOf(v, t)
		if err != nil {
			return answer{}, err
		}
		tables = append(tables, live)
	}
	return answer{page: "tables", title: "Tables", data: tables, refreshes: true}, nil
}

func (o *Office) table(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PathValue("id"))
	if err != nil {
		return answer{}, err
	}
	live, riskErr := liveTableOf(v, t)
	rounds, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]store.Round, error) {
		return tx.LatestRounds(t.Spec().ID, v.cursor(), pageLength+1)
	})
	data := map[string]any{"Table": live, "Rounds": pageOf(v, rounds, func(r store.Round) int64 { return r.ID.Number })}
	return show("table", "Table "+t.Spec().ID, data), errors.Join(riskErr, err)
}

func (o *Office) pauseForm(v visit) (answer, error) {
	return show("pause", "Pause", v.FormValue("table")), nil
}

// pause pauses or resumes one table, or all. It goes on past a table that refuses, so that as many as can will stop.
func (o *Office) pause(v visit) (_ answer, err error) {
	tables, kind := o.Lobby, "pause"
	if id := v.FormValue("table"); id != "" {
		t, err := o.Lobby.Table(id)
		if tables = (table.Lobby{t}); err != nil {
			return answer{}, err
		}
	}
	if v.FormValue("do") == "resume" {
		kind = "resume"
	}
	for _, t := range tables {
		seen, failed := t.Look(v.Context(), v.who)
		if failed == nil && seen.Floor.Paused == (kind == "resume") {
			failed = send(v, t, map[string]any{"id": rand.Text(), "type": kind, "reason": v.FormValue("reason")})
		}
		err = errors.Join(err, failed)
	}
	return answer{goTo: Path + "/"}, err
}

// send has a table do a command in whatever round it is. A busy table can move on between the look and the command.
func send(v visit, t table.Table, fields map[string]any) (err error) {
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
