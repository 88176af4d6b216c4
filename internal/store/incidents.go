package store

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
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

	// Player and Nickname say whom an adjustment paid or charged. They are not stored with the incident, which the audit
	// compares with its replay: [Tx.Incidents] and [Tx.IncidentsOf] look them up.
	Player   ledger.PlayerID
	Nickname string
}

// NewIncident returns the line that an entry logs.
func NewIncident(entry Entry, incident game.Incident) Incident {
	return Incident{Incident: incident, Book: entry.Book, Entry: entry.Number, At: entry.At, Staff: entry.By.Name}
}

const incidentFields = `book, entry, at, staff, kind, round, reason, paid, taken, debts`

func incidentColumns(i *Incident) []any {
	return []any{&i.ID, &i.Book, &i.Entry, TimeColumn(&i.At), &i.Staff, &i.Kind, &i.Round, &i.Reason, &i.Paid, &i.Taken, &i.Debts}
}

// saveIncident stores an incident and its line in the audit log. The entry's correction, if any, must be stored already.
func (tx *Tx) saveIncident(i Incident) error {
	const query = `INSERT INTO incidents (table_id, ` + incidentFields + `) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	table, _, _ := strings.Cut(i.Book, ".")
	err := tx.Exec(query, table, i.Book, i.Entry, i.At.UnixMilli(), i.Staff, i.Kind, i.Round, i.Reason, i.Paid, i.Taken, i.Debts)
	if err != nil {
		return err
	}
	subject := "round " + RoundID{i.Book, i.Round}.String()
	logged := AuditEntry{Actor: cmp.Or(i.Staff, "the table"), Action: i.Kind, Subject: subject, Detail: i.Reason}
	if i.Sums == (game.Sums{}) {
		return tx.Log(logged)
	}
	logged.Detail += fmt.Sprintf(" (paid %s, taken back %s, debts %s)", i.Paid, i.Taken, i.Debts)
	var adjusted ledger.PlayerID
	if err := tx.One(`SELECT `+adjustedPlayer+` FROM incidents WHERE book = ? AND entry = ?`, []any{i.Book, i.Entry}, &adjusted); err != nil {
		return err
	}
	// The log is append-only, so it gets the player's number and never their nickname.
	if adjusted != 0 {
		logged.Subject += fmt.Sprint(", player ", adjusted)
	}
	return tx.Log(logged)
}

// adjustedPlayer is the SQL for the player whom a row of incidents paid or charged by an adjustment, or 0. An adjustment is
// a correction that leaves the round's record as it is.
const adjustedPlayer = `coalesce((
	SELECT min(r.player_id) FROM corrections c JOIN results r ON r.book = c.book AND r.round = c.round AND r.correction = c.entry
	WHERE c.book = incidents.book AND c.round = incidents.round AND c.entry = incidents.entry AND c.record = 'null'), 0)`

// Incident returns the line that an entry logged.
func (tx *Tx) Incident(book string, entry int64) (i Incident, err error) {
	err = tx.One(`SELECT id, `+incidentFields+` FROM incidents WHERE book = ? AND entry = ?`, []any{book, entry}, incidentColumns(&i)...)
	return i, err
}

const selectListedIncidents = `
	SELECT id, ` + incidentFields + `, ` + adjustedPlayer + `,
		coalesce((SELECT nickname FROM players WHERE players.id = ` + adjustedPlayer + `), '')
	FROM incidents `

func listedIncidentColumns(i *Incident) []any {
	return append(incidentColumns(i), &i.Player, &i.Nickname)
}

// Incidents returns a page of a table's log, newest first, from the id start or, with 0, from the newest.
func (tx *Tx) Incidents(table string, start int64, limit int) ([]Incident, error) {
	const query = selectListedIncidents + `WHERE table_id = ? AND id <= ? ORDER BY id DESC LIMIT ?`
	return List(tx, query, []any{table, cmp.Or(start, math.MaxInt64), limit}, listedIncidentColumns)
}

// IncidentsOf returns a round's first incidents, oldest first. What happens between two rounds is logged with the earlier one.
func (tx *Tx) IncidentsOf(id RoundID, limit int) ([]Incident, error) {
	const query = selectListedIncidents + `WHERE book = ? AND round = ? ORDER BY entry LIMIT ?`
	return List(tx, query, []any{id.Book, id.Number, limit}, listedIncidentColumns)
}

// LatestPause returns the incident with which a table was last paused.
func (tx *Tx) LatestPause(table string) (i Incident, err error) {
	const query = `SELECT id, ` + incidentFields + ` FROM incidents WHERE book = ? AND kind = 'pause' ORDER BY entry DESC LIMIT 1`
	err = tx.One(query, []any{table}, incidentColumns(&i)...)
	return i, err
}
