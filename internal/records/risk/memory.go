package risk

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// What a watch remembers is stored as JSON, with a row for each player, dealer and book, and for each pay table.

// PlayerSubject returns the key of a player's row in the table risk_memory.
func PlayerSubject(id ledger.PlayerID) string { return fmt.Sprint("player ", id) }

// subjects returns all that the watch has in memory, apart from the pay tables.
func (w *Watch) subjects() map[string]any {
	all := make(map[string]any, len(w.players)+len(w.books)+len(w.dealers))
	for id, p := range w.players {
		all[PlayerSubject(id)] = p
	}
	for name, l := range w.dealers {
		all["dealer "+name] = l
	}
	for name, b := range w.books {
		all["book "+name] = b
	}
	return all
}

// recall fills in those of some subjects that are stored.
func recall(tx *store.Tx, subjects map[string]any) error {
	asked := store.NewBulkRows(len(subjects), "asked TEXT")
	for subject := range subjects {
		asked.Add(subject)
	}
	var subject string
	var memory []byte
	const query = `SELECT subject, memory FROM bulk_rows CROSS JOIN risk_memory WHERE subject = asked`
	return tx.EachWith(asked, query, []any{&subject, &memory}, func() error { return json.Unmarshal(memory, subjects[subject]) })
}

func (w *Watch) recallBooks(tx *store.Tx, spans []span) error {
	for _, s := range spans {
		remembered(w.books, s.book)
	}
	return recall(tx, w.subjects())
}

// recallFor reads the players, dealers and pay tables of some rounds.
func (w *Watch) recallFor(tx *store.Tx, rounds []*Round) error {
	others := NewWatch(0, 0)
	for _, r := range rounds {
		for _, play := range r.Plays {
			remembered(others.players, play.Player)
		}
		if r.Dealer != "" {
			remembered(others.dealers, r.Dealer)
		}
		if key := (payTableKey{r.Table, r.Terms}); w.payTables[key] == nil {
			const query = `SELECT tally FROM pay_tables WHERE table_id = ? AND id = ?`
			if err := tx.One(query, []any{r.Table, r.Terms}, store.JSONColumn(remembered(w.payTables, key))); store.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	w.players = others.players
	w.dealers = others.dealers
	return recall(tx, others.subjects())
}

// encoded is a watch's memory as rows, so that the writing transaction has nothing else to do.
type encoded struct{ subjects, payTables *store.BulkRows }

func (w *Watch) encode() (e encoded, faults error) {
	text := func(memory any) string {
		encoded, err := json.Marshal(memory)
		faults = errors.Join(faults, err)
		return string(encoded)
	}
	subjects := w.subjects()
	e.subjects = store.NewBulkRows(len(subjects), "subject TEXT, memory TEXT")
	for _, subject := range slices.Sorted(maps.Keys(subjects)) {
		e.subjects.Add(subject, text(subjects[subject]))
	}
	e.payTables = store.NewBulkRows(len(w.payTables), "table_id TEXT, id TEXT, tally TEXT")
	for key, p := range w.payTables {
		if p.Rounds > 0 {
			e.payTables.Add(key.table, key.id, text(p))
		}
	}
	return e, faults
}

func (e encoded) save(tx *store.Tx) error {
	return errors.Join(
		tx.Insert("risk_memory", e.subjects, `ON CONFLICT (subject) DO UPDATE SET memory = excluded.memory`),
		tx.Insert("pay_tables", e.payTables, `ON CONFLICT (table_id, id) DO UPDATE SET tally = excluded.tally`),
	)
}
