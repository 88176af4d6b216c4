package watchdog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// BeatInterval is how often [Outages.Beat] should run.
	BeatInterval = 10 * time.Second
	// shortestOutage allows for a beat or two that come late.
	shortestOutage = 3 * BeatInterval
	lastBeat       = "last beat"
)

// Outages writes into the audit log when no server could write to the database, and when a fault stopped one table.
type Outages struct {
	Store  *store.Store
	Tables *registry.Registry

	// setAside has the tables of this node that were set aside at the last beat.
	setAside map[string]bool
}

// Beat notes that a server is running, and logs the gap if none has done so for a while. Call it from one goroutine.
func (o *Outages) Beat(ctx context.Context, now time.Time) error {
	setAside := map[string]bool{}
	for _, t := range o.Tables.All() {
		if t.RunsHere() && t.Listing().SetAside {
			setAside[t.Spec().ID] = true
		}
	}
	err := o.Store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(logGap(tx, now), logEach(tx, "outage", setAside, o.setAside), logEach(tx, "end-outage", o.setAside, setAside))
	})
	if err == nil {
		o.setAside = setAside
	}
	return err
}

func logGap(tx *store.Tx, now time.Time) error {
	millis, err := tx.Progress(lastBeat)
	if err := errors.Join(err, tx.SetProgress(lastBeat, now.UnixMilli())); err != nil {
		return err
	}
	last := time.UnixMilli(millis).UTC()
	if millis == 0 || now.Sub(last) < shortestOutage {
		return nil
	}
	detail := fmt.Sprintf("for about %s, since %s", now.Sub(last).Round(time.Second), last.Format(time.RFC3339))
	return tx.Log(store.AuditEntry{Actor: store.TheServer, Action: "outage", Subject: "all tables", Detail: detail})
}

// LogRestore writes into the audit log that the database is a restored backup. The time since the backup is no outage, because
// the original may have gone on dealing.
func LogRestore(tx *store.Tx, now time.Time) error {
	entry := store.AuditEntry{Actor: store.TheServer, Action: "restore", Subject: "the database", Detail: "from a backup"}
	millis, err := tx.Progress(lastBeat)
	if millis > 0 {
		entry.Detail += ", which has nothing after about " + time.UnixMilli(millis).UTC().Format(time.RFC3339)
	}
	return errors.Join(err, tx.SetProgress(lastBeat, now.UnixMilli()), tx.Log(entry))
}

// logEach writes a line for each of some tables that is not among the others.
func logEach(tx *store.Tx, action string, tables, others map[string]bool) (err error) {
	for id := range tables {
		if !others[id] {
			err = errors.Join(err, tx.Log(store.AuditEntry{Actor: store.TheServer, Action: action, Subject: "table " + id}))
		}
	}
	return err
}
