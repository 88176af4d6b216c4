package office

import (
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/store"
)

type logPage struct {
	Query string
	Lines paged[auditlog.Line]
}

func (o *Office) auditLog(v visit) (answer, error) {
	query := v.FormValue("q")
	lines, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]auditlog.Line, error) {
		return auditlog.Search(tx, query, v.cursor(), rowsToRead)
	})
	if err != nil {
		return answer{}, err
	}
	page := logPage{Query: query, Lines: pageOf(v, lines, func(line auditlog.Line) int64 { return line.ID })}
	return show("log", "Audit log", page), nil
}
