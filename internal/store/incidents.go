package store

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/game"
)

// Incident is a line of the staff's log.
type Incident struct {
	game.Incident

	// ID is set for reading only.
	ID    int64
	Book  string
	Entry int64
	At    time.Time
	Staff string
}

// NewIncident returns the line that an entry logs.
func NewIncident(entry Entry, incident game.Incident) Incident {
	return Incident{Incident: incident, Book: entry.Book, Entry: entry.Number, At: entry.At, Staff: entry.By.Name}
}

const incidentFields = `book, entry, at, staff, kind, round, reason, paid, taken, debts`

func incidentColumns(i *Incident) []any {
	return []any{&i.ID, &i.Book, &i.Entry, timeColumn{&i.At}, &i.Staff, &i.Kind, &i.Round, &i.Reason, &i.Paid, &i.Taken, &i.Debts}
}

func (tx *Tx) saveIncident(i Incident) error {
	const query = `INSERT INTO incidents (table_id, ` + incidentFields + `) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	table, _, _ := strings.Cut(i.Book, ".")
	deed := Deed{Actor: cmp.Or(i.Staff, "the table"), Action: i.Kind, Subject: "round " + RoundID{i.Book, i.Round}.String(), Detail: i.Reason}
	if i.Sums != (game.Sums{}) {
		deed.Detail += fmt.Sprintf(" (paid %s, taken back %s, debts %s)", i.Paid, i.Taken, i.Debts)
	}
	return errors.Join(
		tx.exec(query, table, i.Book, i.Entry, i.At.UnixMilli(), i.Staff, i.Kind, i.Round, i.Reason, i.Paid, i.Taken, i.Debts), tx.Log(deed))
}

// Incident returns the line that an entry logged.
func (tx *Tx) Incident(book string, entry int64) (i Incident, err error) {
	err = tx.one(`SELECT id, `+incidentFields+` FROM incidents WHERE book = ? AND entry = ?`, []any{book, entry}, incidentColumns(&i)...)
	return i, err
}

// Incidents returns a page of a table's log, newest first, from the id start or, with 0, from the newest.
func (tx *Tx) Incidents(table string, start int64, limit int) ([]Incident, error) {
	const query = `SELECT id, ` + incidentFields + ` FROM incidents WHERE table_id = ? AND id <= ? ORDER BY id DESC LIMIT ?`
	return list(tx, query, []any{table, cmp.Or(start, math.MaxInt64), limit}, incidentColumns)
}
