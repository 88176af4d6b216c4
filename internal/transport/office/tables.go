package office

import (
	"sync"

	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

// liveTable is a table as it is right now, with its stakes and exposure.
type liveTable struct {
	wire.Listing
	wire.Risk

	// OutOfReach is set for a table that does not answer. Its listing is then the last one known, and its risk unknown.
	OutOfReach bool
}

func liveTableOf(v visit, t table.Table) liveTable {
	risk, err := t.Risk(v.Context(), v.who)
	return liveTable{Listing: t.Listing(), Risk: risk, OutOfReach: err != nil}
}

// HasFigures reports whether the table has stakes and an exposure of its own to show.
func (t liveTable) HasFigures() bool { return !t.Private && !t.OutOfReach }

// tables asks all tables at once, so that those which do not answer delay the page by only one timeout.
func (o *Office) tables(v visit) (answer, error) {
	all := o.Lobby.All()
	tables := make([]liveTable, len(all))
	var asking sync.WaitGroup
	for i, t := range all {
		asking.Go(func() { tables[i] = liveTableOf(v, t) })
	}
	asking.Wait()
	return answer{page: "tables", title: "Tables", data: tables, refreshes: true}, nil
}

type tablePage struct {
	Table  liveTable
	Rounds paged[rounds.Summary]
}

func (o *Office) table(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PathValue("id"))
	if err != nil {
		return answer{}, err
	}
	latest, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]rounds.Summary, error) {
		return rounds.Latest(tx, t.Spec().ID, v.cursor(), rowsToRead)
	})
	page := tablePage{Table: liveTableOf(v, t), Rounds: pageOf(v, latest, func(r rounds.Summary) int64 { return r.ID.Number })}
	return show("table", "Table "+t.Spec().ID, page), err
}
