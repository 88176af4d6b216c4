package office

import (
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/records/auditlog"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const exportedAtOnce = 1000

// wholeList is a list of any length as a CSV file, newest first. It is read while it is being sent.
type wholeList[Row any] struct {
	name     string
	headings []string
	// read returns rows from the one with the id start, or from the newest if that is 0.
	read  func(tx *store.Tx, start int64, limit int) ([]Row, error)
	id    func(Row) int64
	cells func(*csvFile, Row) []string
}

func (l wholeList[Row]) answer(db *store.Store, v visit) (answer, error) {
	file, err := v.newCSV(l.name, l.headings...)
	if err != nil {
		return answer{}, err
	}
	file.more = func(add func(cells ...string)) error {
		for start := int64(0); ; {
			rows, err := store.Get(v.Context(), db, func(tx *store.Tx) ([]Row, error) { return l.read(tx, start, exportedAtOnce+1) })
			for _, row := range rows[:min(len(rows), exportedAtOnce)] {
				add(l.cells(file, row)...)
			}
			if err != nil || len(rows) <= exportedAtOnce {
				return err
			}
			start = l.id(rows[exportedAtOnce])
		}
	}
	return answer{file: file}, nil
}

func instantCell(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

func (o *Office) auditLogAsCSV(v visit) (answer, error) {
	return wholeList[auditlog.Line]{
		name: "audit-log.csv", headings: []string{"line", "time", "who", "did", "to", "detail"},
		read: func(tx *store.Tx, start int64, limit int) ([]auditlog.Line, error) {
			return auditlog.Search(tx, v.FormValue("q"), start, limit)
		},
		id: func(l auditlog.Line) int64 { return l.ID },
		cells: func(_ *csvFile, l auditlog.Line) []string {
			return []string{fmt.Sprint(l.ID), instantCell(l.At), asText(l.Actor), l.Action, asText(l.Subject), asText(l.Detail)}
		},
	}.answer(o.Store, v)
}

func (o *Office) chatAsCSV(v visit) (answer, error) {
	return wholeList[chat.Message]{
		name: "chat.csv", headings: []string{"message", "time", "table", "role", "number", "name", "text"},
		read: chat.AllMessages, id: func(m chat.Message) int64 { return m.ID },
		cells: func(_ *csvFile, m chat.Message) []string {
			return []string{fmt.Sprint(m.ID), instantCell(m.At), m.Table, string(m.By.Role), fmt.Sprint(m.By.ID), asText(m.By.Name), asText(m.Text)}
		},
	}.answer(o.Store, v)
}

func (o *Office) prizesAsCSV(v visit) (answer, error) {
	return wholeList[history.Prize]{
		name: "jackpot-wins.csv", headings: []string{"time", "player", "nickname", "level", "prize", "currency", "value"},
		read: history.Prizes, id: func(p history.Prize) int64 { return p.ID },
		cells: func(f *csvFile, p history.Prize) []string {
			return []string{
				instantCell(p.At), fmt.Sprint(p.Player), asText(p.Nickname), p.Level, f.amount(p.Amount), p.Currency.CodeOr(o.Config.Currency),
				f.amount(p.Value),
			}
		},
	}.answer(o.Store, v)
}
