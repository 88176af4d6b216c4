package office

import (
	"sync"

	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

// liveTable is a table as it is right now, with its stakes and exposure if the visitor may see them.
type liveTable struct {
	wire.Listing
	wire.Risk

	// OutOfReach is set for a table that does not answer. Its listing is then the last one known, and its risk unknown.
	OutOfReach bool
	// IsShut is set from when the table is told to close, also if it does not answer.
	IsShut bool
	// HasFigures is set if the table has stakes and an exposure of its own to show.
	HasFigures bool
}

func liveTableOf(v visit, t table.Table) liveTable {
	risk, err := t.Risk(v.Context(), v.who)
	live := liveTable{Listing: t.Listing(), OutOfReach: err != nil, IsShut: t.Spec().IsClosed()}
	if v.who.Role.SeesRisk() {
		live.Risk = risk
		live.HasFigures = !live.Private && !live.OutOfReach
	}
	return live
}

type tablesPage struct {
	Open, Closed []liveTable
	// Waiting has the requests for a second person.
	Waiting []approvals.Request
}

// tables asks all tables at once, so that those which do not answer delay the page by only one timeout.
func (o *Office) tables(v visit) (answer, error) {
	all := o.Lobby.All()
	tables := make([]liveTable, len(all))
	var asking sync.WaitGroup
	for i, t := range all {
		asking.Go(func() { tables[i] = liveTableOf(v, t) })
	}
	asking.Wait()
	var page tablesPage
	for _, t := range tables {
		if t.Floor.Closed {
			page.Closed = append(page.Closed, t)
		} else {
			page.Open = append(page.Open, t)
		}
	}
	// This page must also work while the database does not, and then goes without the requests.
	page.Waiting, _ = store.Get(v.Context(), o.Store, approvals.Waiting)
	return show("tables", "Tables", page), nil
}

type tablePage struct {
	Table liveTable
	// Entry is read only for a visitor who may change it.
	Entry  catalogue.Entry
	Rounds paged[rounds.Summary]
}

func (o *Office) table(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PathValue("id"))
	if err != nil {
		return answer{}, err
	}
	page := tablePage{Table: liveTableOf(v, t)}
	err = o.Store.Read(v.Context(), func(tx *store.Tx) (err error) {
		if v.may("GET " + tableFormPath) {
			if page.Entry, err = catalogue.Find(tx, t.Spec().ID); err != nil {
				return err
			}
		}
		latest, err := rounds.Latest(tx, t.Spec().ID, v.cursor(), rowsToRead)
		page.Rounds = pageOf(v, latest, func(r rounds.Summary) int64 { return r.ID.Number })
		return err
	})
	return show("table", "Table "+t.Spec().ID, page), err
}
