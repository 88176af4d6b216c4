package catalogue

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// mostEntries counts closed tables too. Each of them keeps running, so that its rounds can be corrected.
	mostEntries = 1000
	// afterFileTables is the first position of the tables that an admin has made.
	afterFileTables = config.MostTables
)

// AnyVersion lets an [Edit] apply to the table as it is by then.
const AnyVersion = -1

// CodeChanged is the code that refuses an [Edit] of a table which someone else has changed meanwhile.
const CodeChanged = "table_changed"

// Edit makes a table, or changes some of its keys.
type Edit struct {
	// By is the admin's name.
	By    string
	ID    string
	Patch config.Keys
	// Seen is the [Entry.Version] that the admin was looking at. It is 0 if they mean to make a new table, or [AnyVersion].
	Seen int64
}

// Preview is what an [Edit] would do.
type Preview struct {
	// Before is the zero Table if the edit makes a new one.
	Before, After config.Table
	Changes       [][2]string
}

// Preview checks an edit, and changes nothing.
func (c *Catalogue) Preview(ctx context.Context, edit Edit) (Preview, error) {
	r, err := store.Get(ctx, c.Store, func(tx *store.Tx) (revision, error) { return c.revise(tx, edit) })
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Changes: config.Changes(r.before.Keys, r.after.Keys)}
	preview.Before, _ = r.before.Table(c.Config) // A table that does not exist yet is invalid.
	preview.After, err = r.after.Table(c.Config)
	return preview, err
}

// Put carries an edit out. An edit that changes nothing succeeds, so it can be sent twice.
func (c *Catalogue) Put(ctx context.Context, edit Edit) (Entry, error) {
	return c.change(ctx, edit.By, func(tx *store.Tx) (revision, error) { return c.revise(tx, edit) })
}

// SetOpen closes a table or reopens it.
func (c *Catalogue) SetOpen(ctx context.Context, by, id string, isOpen bool) (Entry, error) {
	return c.change(ctx, by, func(tx *store.Tx) (revision, error) {
		entry, err := Find(tx, id)
		r := revision{before: entry, after: entry}
		switch {
		case err != nil || isOpen != entry.IsClosed():
			return r, err
		case isOpen:
			r.after.ClosedAt = time.Time{}
			return r, c.check(tx, r)
		}
		r.after.ClosedAt = store.Now()
		return r, nil
	})
}

// change stores a revision, and returns once the table runs under it.
func (c *Catalogue) change(ctx context.Context, by string, revise func(*store.Tx) (revision, error)) (entry Entry, err error) {
	err = c.Store.Write(ctx, func(tx *store.Tx) error {
		r, err := revise(tx)
		if err == nil && !r.isEmpty() {
			err = r.save(tx, by, r.logEntries())
		}
		if err == nil {
			entry, err = Find(tx, r.after.ID)
		}
		return err
	})
	if err == nil {
		c.spread(ctx)
	}
	return entry, err
}

func (c *Catalogue) revise(tx *store.Tx, edit Edit) (revision, error) {
	entries, err := Entries(tx)
	if err != nil {
		return revision{}, err
	}
	r := revision{before: named(entries, edit.ID)}
	r.after = r.before
	if r.before.Version == 0 {
		r.after.position = afterFileTables + len(entries)
		r.after.Keys = config.Keys{"id": edit.ID}
	}
	// The game decides how the other keys are spelt.
	patch := config.Canonical(edit.Patch, gameAfter(r.after, edit.Patch))
	r.after.Keys = config.Patched(r.after.Keys, patch)
	// A request to make a table can be sent twice. It then finds the very table that it has made.
	isRepeat := !r.before.IsClosed() && reflect.DeepEqual(r.before.Keys, config.Patched(config.Keys{"id": edit.ID}, patch))
	switch {
	case r.after.Keys["id"] != edit.ID:
		return r, BadSetting(fmt.Errorf("id must stay %.40q: to give a table another id, copy it", edit.ID))
	case edit.Seen == 0 && r.before.Version != 0 && !isRepeat:
		return r, refusal.Conflict("name_taken", "The id %q is taken by another table, which may be closed.", edit.ID)
	case r.isEmpty():
		return r, nil
	case edit.Seen != AnyVersion && edit.Seen != r.before.Version:
		return r, refusal.Conflict(CodeChanged, "Table %.40q has been changed since you read it. Read it again.", edit.ID)
	}
	return r, c.check(tx, r)
}

func gameAfter(entry Entry, patch config.Keys) string {
	entry.Keys = config.Patched(entry.Keys, config.Canonical(patch, ""))
	return entry.Game()
}

func (c *Catalogue) check(tx *store.Tx, r revision) error {
	others, err := Entries(tx)
	if err != nil {
		return err
	}
	played, err := tx.Tables()
	if err != nil {
		return err
	}
	if err := r.checkGame(played); err != nil {
		return BadSetting(err)
	}
	if _, err := r.after.Table(c.Config); err != nil {
		return BadSetting(err)
	}
	entries := []Entry{r.after}
	for _, other := range others {
		if other.ID != r.after.ID {
			entries = append(entries, other)
		}
	}
	return checkRoom(entries)
}

// BadSetting returns the refusal for a fault that names a key of a table.
func BadSetting(fault error) error {
	return refusal.Invalid("bad_setting", "A setting is wrong: %.300s.", fault)
}

func checkRoom(entries []Entry) error {
	open := 0
	for _, entry := range entries {
		if !entry.IsClosed() {
			open++
		}
	}
	if open > config.MostTables || len(entries) > mostEntries {
		return refusal.Conflict("too_many_tables", "A server has at most %d open tables, and %d in all.", config.MostTables, mostEntries)
	}
	return nil
}
