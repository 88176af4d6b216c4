package office

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/store"
)

func tableAddress(id string) string { return Path + "/tables/" + id }

type closingPage struct {
	Table        liveTable
	Confirmation confirmation
}

// closeTable shows what is on a table, and closes it once that is confirmed.
func (o *Office) closeTable(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PathValue("id"))
	if err != nil {
		return answer{}, err
	}
	id := t.Spec().ID
	back := answer{goTo: tableAddress(id)}
	if v.hasConfirmed() {
		_, err := o.Catalogue.SetOpen(v.Context(), v.who.Name, id, false)
		return back, err
	}
	if t.Spec().IsClosed() {
		return back, nil
	}
	form := confirmation{Address: back.goTo + "/close", Cancel: back.goTo, Statement: "This is the right table.", Button: "Close the table"}
	return show("table-closing", "Close table "+id, closingPage{Table: liveTableOf(v, t), Confirmation: form}), nil
}

func (o *Office) reopenTable(v visit) (answer, error) {
	entry, err := o.Catalogue.SetOpen(v.Context(), v.who.Name, v.PathValue("id"), true)
	return answer{goTo: tableAddress(entry.ID)}, err
}

func (o *Office) exportTables(v visit) (answer, error) {
	text, err := store.Get(v.Context(), o.Store, catalogue.Export)
	return answer{file: sentFile(func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/toml; charset=utf-8")
		w.Header().Set("Content-Disposition", `attachment; filename="tables.toml"`)
		_, _ = w.Write(text) // A failed write means that the visitor has gone.
	})}, err
}
