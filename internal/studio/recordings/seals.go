package recordings

import (
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// Seal is what the database has of a finished file.
type Seal struct {
	// Path is relative to the archive's folder.
	Path     string
	From, To time.Time
	Bytes    int64
	SHA256   string
	// DeletedAt is zero unless the file's time has run out, or its room was needed.
	DeletedAt time.Time
}

const sealColumns = `path, from_at, to_at, bytes, sha256, deleted_at`

func (s *Seal) columns() []any {
	return []any{&s.Path, store.TimeColumn(&s.From), store.TimeColumn(&s.To), &s.Bytes, &s.SHA256, store.TimeColumn(&s.DeletedAt)}
}

// addSeal keeps an earlier seal of the same file, so a file that has been changed is never sealed again.
func addSeal(tx *store.Tx, camera video.Camera, s Seal) error {
	const query = `
		INSERT INTO recordings (path, table_id, camera, from_at, to_at, bytes, sha256, serial)
		VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT coalesce(max(serial), 0) + 1 FROM recordings)) ON CONFLICT DO NOTHING`
	return tx.Exec(query, s.Path, camera.Table, camera.Name, s.From.UnixMilli(), s.To.UnixMilli(), s.Bytes, s.SHA256)
}

// sealsStarting returns the seals of a camera's files that start between two times, oldest first.
func sealsStarting(tx *store.Tx, camera video.Camera, from, to time.Time) ([]Seal, error) {
	const query = `SELECT ` + sealColumns + ` FROM recordings WHERE table_id = ? AND camera = ? AND from_at BETWEEN ? AND ? ORDER BY from_at`
	return store.List(tx, query, []any{camera.Table, camera.Name, from.UnixMilli(), to.UnixMilli()}, (*Seal).columns)
}

// isLeftAndUnheld is the SQL condition for a row of the table recordings whose file may be deleted.
const isLeftAndUnheld = `deleted_at IS NULL AND NOT EXISTS (
	SELECT 1 FROM recording_holds h
	WHERE h.table_id = recordings.table_id AND h.from_at <= recordings.to_at AND h.to_at >= recordings.from_at)`

func oldestUnheld(tx *store.Tx, limit int) ([]Seal, error) {
	const query = `SELECT ` + sealColumns + ` FROM recordings WHERE ` + isLeftAndUnheld + ` ORDER BY from_at, path LIMIT ?`
	return store.List(tx, query, []any{limit}, (*Seal).columns)
}

// markDeleted returns [store.ErrNotFound] for a file that is held, or deleted already.
func markDeleted(tx *store.Tx, s Seal, now time.Time) error {
	const query = `UPDATE recordings SET deleted_at = ? WHERE path = ? AND ` + isLeftAndUnheld + ` RETURNING path`
	return tx.One(query, []any{now.UnixMilli(), s.Path}, new(string))
}

func usageOf(tx *store.Tx) (u Usage, err error) {
	const query = `SELECT count(*), CAST(coalesce(sum(bytes), 0) AS BIGINT), min(from_at) FROM recordings WHERE deleted_at IS NULL`
	err = tx.One(query, nil, &u.Files, &u.Bytes, store.TimeColumn(&u.Oldest))
	return u, err
}
