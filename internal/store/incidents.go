package store

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Incident is a line of a table's log: something that staff did outside ordinary dealing, such as a pause or a void.
type Incident struct {
	game.Incident

	Book  string
	Entry int64
	At    time.Time
	// Staff is empty if the table acted by itself.
	Staff string
}

// NewIncident returns the incident that a journal entry logs.
func NewIncident(entry Entry, incident game.Incident) Incident {
	return Incident{Incident: incident, Book: entry.Book, Entry: entry.Number, At: entry.At, Staff: entry.By.Name}
}

// saveIncidents stores each incident together with its line in the audit log. It is given the corrections of the same batch.
func (tx *Tx) saveIncidents(incidents []Incident, corrections []Correction) error {
	const query = `
		INSERT INTO incidents (table_id, book, entry, at, staff, kind, round, reason, paid, taken, debts)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	if len(incidents) > 0 {
		if err := tx.announceNumbering(); err != nil {
			return err
		}
	}
	for _, i := range incidents {
		table, _, _ := strings.Cut(i.Book, ".")
		err := tx.Exec(query, table, i.Book, i.Entry, i.At.UnixMilli(), i.Staff, i.Kind, i.Round, i.Reason, i.Paid, i.Taken, i.Debts)
		if err != nil {
			return err
		}
		if err := tx.Log(i.auditEntry(corrections)); err != nil {
			return err
		}
	}
	return nil
}

// auditEntry words an incident for the audit log. An adjustment's subject names its player, as in "round dice.4, player 7".
// The log is append-only, so it gets the player's number and never their nickname.
func (i Incident) auditEntry(corrections []Correction) AuditEntry {
	round := RoundID{Book: i.Book, Number: i.Round}
	entry := AuditEntry{Actor: cmp.Or(i.Staff, "the table"), Action: i.Kind, Subject: round.LogSubject(), Detail: i.Reason}
	if i.Sums == (game.Sums{}) {
		return entry
	}
	if i.Kind == game.WriteOff {
		entry.Detail += fmt.Sprintf(" (written off %s)", i.Paid)
	} else {
		entry.Detail += fmt.Sprintf(" (paid %s, taken back %s, debts %s)", i.Paid, i.Taken, i.Debts)
	}
	for _, c := range corrections {
		if c.Round == round && c.Entry == i.Entry && !c.HasRecord() && len(c.Results) > 0 {
			entry.Subject += fmt.Sprint(", player ", c.Results[0].Player)
		}
	}
	return entry
}
