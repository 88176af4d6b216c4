package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Incident is a line of a table's log, as staff read it.
type Incident struct {
	store.Incident

	// ID rises from one incident to the next, across all tables.
	ID int64
	// Player and Nickname say whom an adjustment paid or charged. They are empty for every other kind of incident.
	Player   ledger.PlayerID
	Nickname string
}

// adjustedPlayer is the SQL for the player whom a row of incidents paid or charged by an adjustment, or 0. An adjustment is
// a correction that leaves the round's record as it is.
const adjustedPlayer = `coalesce((
	SELECT min(r.player_id) FROM corrections c JOIN results r ON r.book = c.book AND r.round = c.round AND r.correction = c.entry
	WHERE c.book = incidents.book AND c.round = incidents.round AND c.entry = incidents.entry AND c.record = 'null'), 0)`

const selectIncidents = `
	SELECT id, book, entry, at, staff, kind, round, reason, paid, taken, debts, ` + adjustedPlayer + `,
		coalesce((SELECT nickname FROM players WHERE players.id = ` + adjustedPlayer + `), '')
	FROM incidents `

func incidentColumns(i *Incident) []any {
	return []any{
		&i.ID, &i.Book, &i.Entry, store.TimeColumn(&i.At), &i.Staff, &i.Kind, &i.Round, &i.Reason, &i.Paid, &i.Taken, &i.Debts,
		&i.Player, &i.Nickname,
	}
}

// Incidents returns a page of a table's log, newest first.
func Incidents(tx *store.Tx, table string, page Page) (wire.Incidents, error) {
	const query = selectIncidents + `WHERE table_id = ? AND id <= ? ORDER BY id DESC LIMIT ?`
	start := cmp.Or(page.Cursor.position, math.MaxInt64)
	incidents, err := store.List(tx, query, []any{table, start, page.Limit + 1}, incidentColumns)
	log := wire.Incidents{Incidents: []wire.Incident{}}
	incidents, log.Next = cutToPage(page, incidents, func(i Incident) int64 { return i.ID })
	for _, incident := range incidents {
		log.Incidents = append(log.Incidents, incident.document())
	}
	return log, err
}

func (i Incident) document() wire.Incident {
	round := store.RoundID{Book: i.Book, Number: i.Round}
	shown := wire.Incident{Sums: i.Sums, At: i.At, By: i.Staff, Kind: i.Kind, Round: round.String(), Reason: i.Reason}
	if i.Player != 0 {
		shown.Player = int64(i.Player)
		shown.Nickname = i.Nickname
		shown.Tag = i.Player.Tag()
	}
	return shown
}

// IncidentsOf returns a round's first incidents, oldest first. What happens between two rounds is logged with the earlier one.
func IncidentsOf(tx *store.Tx, id store.RoundID, limit int) ([]Incident, error) {
	const query = selectIncidents + `WHERE book = ? AND round = ? ORDER BY entry LIMIT ?`
	return store.List(tx, query, []any{id.Book, id.Number, limit}, incidentColumns)
}

// PausesInForce returns the pauses that some tables have had since each was last resumed, table by table and newest first. A table that
// is paused can be paused again, for another reason.
func PausesInForce(tx *store.Tx, tables []string) (pauses []Incident, _ error) {
	const mostOfOneTable = 20
	const query = selectIncidents + `WHERE book = ? AND kind IN ('pause', 'resume') ORDER BY entry DESC LIMIT ?`
	for _, table := range tables {
		latest, err := store.List(tx, query, []any{table, mostOfOneTable}, incidentColumns)
		if err != nil {
			return nil, err
		}
		if resumed := slices.IndexFunc(latest, func(i Incident) bool { return i.Kind == "resume" }); resumed >= 0 {
			latest = latest[:resumed]
		}
		pauses = append(pauses, latest...)
	}
	return pauses, nil
}
