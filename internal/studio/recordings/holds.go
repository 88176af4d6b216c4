package recordings

import (
	"cmp"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// Hold keeps the files of one round, from all of its table's cameras, for as long as a dispute lasts.
type Hold struct {
	Round, By, Reason string
	At                time.Time
}

const holdColumns = `round, held_by, reason, at`

func (h *Hold) columns() []any { return []any{&h.Round, &h.By, &h.Reason, store.TimeColumn(&h.At)} }

// HoldOf returns the zero Hold for a round that has none.
func HoldOf(tx *store.Tx, round string) (hold Hold, err error) {
	err = tx.One(`SELECT `+holdColumns+` FROM recording_holds WHERE round = ?`, []any{round}, hold.columns()...)
	return hold, store.IgnoreNotFound(err)
}

// Holds returns the oldest holds.
func Holds(tx *store.Tx, limit int) ([]Hold, error) {
	return store.List(tx, `SELECT `+holdColumns+` FROM recording_holds ORDER BY at, round LIMIT ?`, []any{limit}, (*Hold).columns)
}

// PutHold holds a round's recordings. If they are held already, it changes nothing.
func PutHold(tx *store.Tx, round Round, by, reason string) error {
	reason, reasonErr := game.Reason(reason)
	hold, err := HoldOf(tx, round.ID)
	if err = cmp.Or(reasonErr, err); err != nil || hold.Round != "" {
		return err
	}
	const query = `INSERT INTO recording_holds (round, table_id, from_at, to_at, held_by, reason, at) VALUES (?, ?, ?, ?, ?, ?, ?)`
	from, to := round.Opened.UnixMilli(), round.Ended.Add(tail).UnixMilli()
	return errors.Join(
		tx.Exec(query, round.ID, round.Table, from, to, by, reason, store.Now().UnixMilli()),
		tx.Log(store.AuditEntry{Actor: by, Action: "hold-video", Subject: "round " + round.ID, Detail: reason}),
	)
}

// ReleaseHold lets a round's recordings be deleted when their time comes. If they are not held, it changes nothing.
func ReleaseHold(tx *store.Tx, round, by string) error {
	hold, err := HoldOf(tx, round)
	if err != nil || hold.Round == "" {
		return err
	}
	return errors.Join(
		tx.Exec(`DELETE FROM recording_holds WHERE round = ?`, round),
		tx.Log(store.AuditEntry{Actor: by, Action: "release-video", Subject: "round " + round}),
	)
}
