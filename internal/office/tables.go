package office

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"sync"

	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/table"
	"github.com/sabot-games/sabot/internal/wire"
)

type liveTable struct {
	wire.Listing
	wire.Risk

	// OutOfReach is set for a table that does not answer. Its listing is then the last one known, and its risk unknown.
	OutOfReach bool
}

func liveTableOf(v visit, t table.Table) liveTable {
	risk, err := t.Risk(v.Context(), v.who)
	return liveTable{t.Listing(), risk, err != nil}
}

// HasFigures reports whether the table has stakes and an exposure of its own to show.
func (t liveTable) HasFigures() bool { return !t.Private && !t.OutOfReach }

func (o *Office) tables(v visit) (answer, error) {
	tables := make([]liveTable, len(o.Lobby))
	var asking sync.WaitGroup
	for i, t := range o.Lobby {
		asking.Go(func() { tables[i] = liveTableOf(v, t) })
	}
	asking.Wait()
	return answer{page: "tables", title: "Tables", data: tables, refreshes: true}, nil
}

func (o *Office) table(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PathValue("id"))
	if err != nil {
		return answer{}, err
	}
	rounds, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]store.Round, error) {
		return tx.LatestRounds(t.Spec().ID, v.cursor(), pageLength+1)
	})
	data := map[string]any{"Table": liveTableOf(v, t), "Rounds": pageOf(v, rounds, func(r store.Round) int64 { return r.ID.Number })}
	return show("table", "Table "+t.Spec().ID, data), err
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
