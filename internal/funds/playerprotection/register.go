package playerprotection

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// FollowInterval is how often [Register.Follow] should run.
	FollowInterval = 2 * time.Second
	// RegisterName is the register's file in the data folder, unless the settings name another.
	RegisterName    = "breaks.jsonl"
	largestRegister = 1 << 30
)

type breaks map[store.Person]protection.Break

// add joins a break to the one that its person has so far, and reports whether that has made theirs stricter.
func (all breaks) add(person store.Person, b protection.Break) bool {
	before := all[person]
	joined := before.Joined(store.Now(), b)
	if joined != before {
		all[person] = joined
	}
	return joined != before
}

// Register copies every time-out and self-exclusion into a file outside the database, from which a restored database gets them back.
// The file has a line of JSON for each, and is only ever added to. Every node of a cluster keeps a whole copy.
type Register struct {
	Store *store.Store
	Path  string
	Log   *slog.Logger
	Queue risk.Queue
	// IsRequired keeps the server from starting if the file cannot be used. Otherwise that is only logged.
	IsRequired bool

	mu           sync.Mutex
	installation store.Installation
	written      breaks
	// followed is the id of the last change of protection that the file is up to date with.
	followed int64
	// isFailing keeps a fault from being logged every few seconds.
	isFailing bool
}

type registerLine struct {
	// Installation lets two databases use the same file in turn, as they do when a data folder is emptied and used again.
	Installation string       `json:"installation"`
	Person       store.Person `json:"person"`
	protection.Break
}

// readRegister adds a file's running breaks to all. A file that does not exist has none. Only a crash may have damaged a line, by
// cutting it short, and that break was never confirmed to its player.
func (r *Register) readRegister(path string, all breaks) error {
	text, err := textfile.Read(path, largestRegister)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if start := bytes.TrimLeft(text, "\x00 \r\n"); len(start) > 0 && start[0] != '{' {
		return fmt.Errorf("%s is some other kind of file", path)
	}
	for i, written := range bytes.Split(text, []byte("\n")) {
		var line registerLine
		switch {
		case len(bytes.TrimSpace(written)) == 0:
		case json.Unmarshal(written, &line) != nil || line.Person == "":
			r.Log.Warn("a line of the register of breaks cannot be read, and is left out", "file", path, "line", i+1)
		case line.Installation == r.installation.ID:
			all.add(line.Person, line.Break)
		}
	}
	return err
}

// Follow writes the breaks that have been taken since its last call. After a failure, the next call tries again.
// It does nothing if r is nil.
func (r *Register) Follow(ctx context.Context) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	taken, last := breaks{}, r.followed
	err := r.Store.Read(ctx, func(tx *store.Tx) (err error) {
		last, err = r.readTaken(tx, taken)
		return err
	})
	if err != nil {
		return
	}
	if err = r.write(taken); err == nil {
		r.followed = last
	} else if !r.isFailing {
		r.Log.Error("the register of breaks cannot be written, so a restore would forget new self-exclusions", "error", err)
	}
	r.isFailing = err != nil
}

// readTaken adds the breaks after the last change that was followed, and those of people without an account. It returns the id of
// the newest change.
func (r *Register) readTaken(tx *store.Tx, taken breaks) (last int64, _ error) {
	if err := tx.One(`SELECT coalesce(max(id), 0) FROM protection_changes`, nil, &last); err != nil || last == r.followed {
		return last, err
	}
	const query = `
		SELECT players.id, operator_id, coalesce(external_id, ''), created_at, players.guard
		FROM protection_changes c CROSS JOIN players WHERE c.id > ? AND players.id = player_id AND erased_at IS NULL`
	var p store.Player
	columns := []any{&p.ID, &p.Operator, &p.ExternalID, store.TimeColumn(&p.CreatedAt), store.JSONColumn(&p.Guard)}
	err := tx.Each(query, []any{r.followed}, columns, func() error {
		taken.add(r.installation.PersonOf(p), p.Guard.Break())
		p = store.Player{}
		return nil
	})
	waiting, waitingErr := tx.WaitingBreaks()
	for person, b := range waiting {
		taken.add(person, b)
	}
	return last, errors.Join(err, waitingErr)
}

// write adds those breaks to the file that it lacks, and returns once they are on the disk.
func (r *Register) write(taken breaks) error {
	var lines []byte
	for person, b := range taken {
		if r.written[person].Joined(store.Now(), b) != r.written[person] {
			line, _ := json.Marshal(registerLine{r.installation.ID, person, b}) // It has only text and a time.
			// The line break comes first, in case a crash has cut the line before short.
			lines = fmt.Appendf(lines, "\n%s", line)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if err := appendDurably(r.Path, append(lines, '\n')); err != nil {
		return err
	}
	for person, b := range taken {
		r.written.add(person, b)
	}
	return nil
}

func appendDurably(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Sync(), file.Close(), store.SyncFolder(filepath.Dir(path)))
}
