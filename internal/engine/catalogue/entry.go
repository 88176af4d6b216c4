package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/store"
)

// Entry is a table as the database holds it.
type Entry struct {
	ID   string
	Keys config.Keys
	// ClosedAt is zero while the table is open.
	ClosedAt time.Time
	// Version grows with every change. It is 0 for a table that is not stored yet.
	Version int64
	// IsInFile reports whether the settings file listed the table when it was last read.
	IsInFile bool

	position int
	// fromFile is what the settings file said when it last listed the table.
	fromFile config.Keys
	// jackpot is the same in every stored entry.
	jackpot Jackpot
}

// IsClosed reports whether the table has been told to close.
func (e Entry) IsClosed() bool { return !e.ClosedAt.IsZero() }

// Game returns the name of the table's game.
func (e Entry) Game() string {
	name, _ := e.Keys["game"].(string)
	return name
}

// ChangesSinceFile lists the keys whose value is not the settings file's. It is empty for a table that the file does not have.
func (e Entry) ChangesSinceFile() [][2]string {
	if !e.IsInFile {
		return nil
	}
	return config.Changes(e.fromFile, e.Keys)
}

// Table checks the entry under a server's other settings.
func (e Entry) Table(cfg *config.Config) (config.Table, error) {
	table, err := cfg.TableOf(e.Keys, e.jackpot.Terms(cfg))
	table.ClosedAt = e.ClosedAt
	return table, err
}

// Entries returns every table, in the order of the lobby.
func Entries(tx *store.Tx) ([]Entry, error) { return entriesWhere(tx, `true`) }

// Find returns one table, or an unknown_table refusal.
func Find(tx *store.Tx, id string) (Entry, error) {
	entries, err := Entries(tx)
	entry := named(entries, id)
	if err == nil && entry.Version == 0 {
		err = registry.ErrUnknownTable(id)
	}
	return entry, err
}

// named returns the entry with an id or, if there is none, a blank one.
func named(entries []Entry, id string) Entry {
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i]
	}
	return Entry{ID: id}
}

func entriesWhere(tx *store.Tx, condition string, args ...any) ([]Entry, error) {
	const query = `
		SELECT id, position, settings, from_file, is_in_file, closed_at, version, coalesce((SELECT state FROM jackpot), '{}')
		FROM catalogue WHERE `
	return store.List(tx, query+condition+` ORDER BY position, id`, args, func(e *Entry) []any {
		return []any{
			&e.ID, &e.position, keysColumn{&e.Keys}, keysColumn{&e.fromFile}, &e.IsInFile, store.TimeColumn(&e.ClosedAt), &e.Version,
			store.JSONColumn(&e.jackpot),
		}
	})
}

type keysColumn struct{ into *config.Keys }

func (c keysColumn) Scan(value any) (err error) {
	*c.into, err = config.ParseKeys(fmt.Sprint(value))
	return err
}

// revision is a table before and after a change.
type revision struct{ before, after Entry }

func (r revision) isEmpty() bool { return reflect.DeepEqual(r.before, r.after) }

// describe returns the changed keys on one line.
func describe(changes [][2]string) string {
	lines := make([]string, len(changes))
	for i, change := range changes {
		lines[i] = change[0] + " " + change[1]
	}
	return strings.Join(lines, "; ")
}

// logEntries returns what the audit log says of the revision, without the actor.
func (r revision) logEntries() (entries []store.AuditEntry) {
	add := func(action, detail string) {
		entries = append(entries, store.AuditEntry{Action: action, Subject: "table " + r.after.ID, Detail: detail})
	}
	switch changes := describe(config.Changes(r.before.Keys, r.after.Keys)); {
	case r.before.Version == 0:
		add("add-table", changes)
	case changes != "":
		add("change-table", changes)
	}
	switch {
	case r.after.IsClosed() && !r.before.IsClosed():
		add("close-table", "")
	case r.before.IsClosed() && !r.after.IsClosed():
		add("reopen-table", "")
	}
	return entries
}

// save stores the table under a new version, and logs the given entries under an actor's name.
func (r revision) save(tx *store.Tx, actor string, log []store.AuditEntry) error {
	const query = `
		INSERT INTO catalogue (id, position, settings, from_file, is_in_file, closed_at, version)
		VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(version), 0) + 1 FROM catalogue))
		ON CONFLICT (id) DO UPDATE SET position = excluded.position, settings = excluded.settings, from_file = excluded.from_file,
			is_in_file = excluded.is_in_file, closed_at = excluded.closed_at, version = excluded.version`
	e := r.after
	settings, settingsErr := config.KeysText(e.Keys)
	fromFile, fileErr := config.KeysText(e.fromFile)
	if err := errors.Join(settingsErr, fileErr); err != nil {
		return err
	}
	err := tx.Exec(query, e.ID, e.position, settings, fromFile, e.IsInFile, store.OrNull(e.ClosedAt))
	for _, entry := range log {
		entry.Actor = actor
		err = cmp.Or(err, tx.Log(entry))
	}
	return err
}

// checkGame refuses to give a table's id to another game, whose rules could not read the table's journal.
func (r revision) checkGame(played []store.Book) error {
	old := r.before.Game()
	if i := slices.IndexFunc(played, func(book store.Book) bool { return book.Table == r.after.ID }); i >= 0 {
		old = played[i].Game
	}
	if old != "" && old != r.after.Game() {
		return fmt.Errorf("table %q has played %s, and its game cannot change: give the new table another id", r.after.ID, old)
	}
	return nil
}
