package catalogue

import (
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/store"
)

// FileActor is the actor that the audit log shows for a change in the settings file.
const FileActor = "the settings file"

// FilePlan is what reading a settings file would change in the database.
type FilePlan struct {
	jackpot   Jackpot
	revisions []revision
	// played has a book for each table that has ever run.
	played []store.Book
}

// PlanFile merges a file's tables with the stored ones, and writes nothing. It fails if any table would be invalid afterwards.
//
// It also works on a database of format 1, which has no catalogue yet.
func PlanFile(tx *store.Tx, file *config.Config) (FilePlan, error) {
	var stored []Entry
	var pools Jackpot
	isOutdated, err := tx.IsOutdated()
	if err == nil && !isOutdated {
		stored, err = Entries(tx)
	}
	if err == nil && !isOutdated {
		pools, err = ReadJackpot(tx)
	}
	if err != nil {
		return FilePlan{}, err
	}
	played, err := tx.Tables()
	if err != nil {
		return FilePlan{}, err
	}
	plan := FilePlan{played: played, jackpot: pools}
	for position, table := range file.Tables {
		plan.revisions = append(plan.revisions, listed(named(stored, table.ID), table.Keys, position))
	}
	for _, entry := range stored {
		plan.addUnlisted(entry, entry.Keys, entry.IsInFile)
	}
	for _, book := range played {
		// Format 1 did not store the settings of a table that has left the file. The game's defaults are enough here, because a
		// round in play keeps the settings that it began with.
		if book.Busy {
			plan.addUnlisted(Entry{ID: book.Table, position: afterFileTables}, config.Keys{"id": book.Table, "game": book.Game}, true)
		}
	}
	return plan, plan.check(file)
}

// listed revises a table that the file has. Only the keys that have changed in the file are taken over.
func listed(stored Entry, keys config.Keys, position int) revision {
	after := stored
	after.Keys = config.Patched(stored.Keys, config.Difference(stored.fromFile, keys))
	after.fromFile = config.Patched(nil, keys)
	after.position = position
	if !stored.IsInFile {
		after.IsInFile = true
		after.ClosedAt = time.Time{}
	}
	return revision{before: stored, after: after}
}

// addUnlisted adds a table unless the plan has it already. A table that has just left the file closes.
func (p *FilePlan) addUnlisted(stored Entry, keys config.Keys, hasLeft bool) {
	if slices.ContainsFunc(p.revisions, func(r revision) bool { return r.after.ID == stored.ID }) {
		return
	}
	after := stored
	after.Keys = keys
	after.IsInFile = false
	if hasLeft && !stored.IsClosed() {
		after.ClosedAt = store.Now()
	}
	p.revisions = append(p.revisions, revision{before: stored, after: after})
}

func (p *FilePlan) check(file *config.Config) error {
	var entries []Entry
	for _, r := range p.revisions {
		if err := r.checkGame(p.played); err != nil {
			return err
		}
		entries = append(entries, r.after)
	}
	if err := checkRoom(entries); err != nil {
		return err
	}
	return p.CheckUnder(file)
}

// CheckUnder refuses the plan if a table would be invalid under a server's other settings, such as its jackpot. A table
// that is closed and owes nothing does not count, or it could keep the jackpot from ever changing.
func (p *FilePlan) CheckUnder(cfg *config.Config) error {
	for _, r := range p.revisions {
		isBusy := slices.ContainsFunc(p.played, func(book store.Book) bool { return book.Table == r.after.ID && book.Busy })
		if err := p.jackpot.admit(r.after, cfg); err != nil && (isBusy || !r.after.IsClosed()) {
			return fmt.Errorf("table %q, with the settings that the database has for it: %w", r.after.ID, err)
		}
	}
	return nil
}

// Lines describes the plan, with one line for each thing that it does.
func (p *FilePlan) Lines() (lines []string) {
	for _, r := range p.revisions {
		for _, entry := range r.logEntries() {
			line := entry.Action + " " + r.after.ID
			if entry.Action == "change-table" {
				line += ": " + entry.Detail
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// Save carries the plan out, in the transaction that it was made in.
func (p *FilePlan) Save(tx *store.Tx) error {
	for _, r := range p.revisions {
		if r.isEmpty() {
			continue
		}
		// The server already logs each key that changes in the file. The keys are logged here too only if an admin has changed
		// the table, because the file may then be replacing the admin's value.
		isAsInFile := len(config.Changes(r.before.fromFile, r.before.Keys)) == 0
		log := slices.DeleteFunc(r.logEntries(), func(e store.AuditEntry) bool { return isAsInFile && e.Detail != "" })
		if err := r.save(tx, FileActor, log); err != nil {
			return err
		}
	}
	return nil
}

// Export returns the open tables as they would stand in a settings file.
func Export(tx *store.Tx) ([]byte, error) {
	entries, err := entriesWhere(tx, `closed_at IS NULL`)
	if err != nil {
		return nil, err
	}
	tables := make([]config.Keys, len(entries))
	for i, entry := range entries {
		tables[i] = entry.Keys
	}
	return config.TablesText(tables...)
}
