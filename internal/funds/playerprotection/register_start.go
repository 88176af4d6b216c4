package playerprotection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// Start gives the database every break that the register has and the database lacks. It must come before any bet is taken.
//
// It also reads the register that the database was last served with, which is how a backup that was restored into an empty folder
// finds it.
func (r *Register) Start(ctx context.Context, installation store.Installation) (err error) {
	if r.Path, err = filepath.Abs(r.Path); err != nil {
		return err
	}
	r.installation = installation
	r.written = breaks{}
	readErr := r.readRegister(r.Path, r.written)
	registered, err := r.withEarlierRegister(ctx)
	if err != nil {
		return err
	}
	if err := r.tryWriting(readErr, registered); err != nil {
		return err
	}
	if err := r.restore(ctx, registered); err != nil {
		return err
	}
	r.Follow(ctx)
	return nil
}

// tryWriting finds out now, and not at the first break, whether the file can be used.
func (r *Register) tryWriting(err error, registered breaks) error {
	if err == nil {
		err = cmp.Or(appendDurably(r.Path, nil), r.write(registered))
	}
	if err != nil && r.IsRequired {
		return fmt.Errorf("cannot use the register of breaks: %w", err)
	}
	if err != nil {
		r.Log.Warn("the register of breaks cannot be used, so a restore would forget new self-exclusions: set protection.register", "error", err)
	}
	return nil
}

// withEarlierRegister returns the breaks of this register, and of the one that the database names.
func (r *Register) withEarlierRegister(ctx context.Context) (breaks, error) {
	registered := maps.Clone(r.written)
	earlier, err := store.Get(ctx, r.Store, func(tx *store.Tx) (path string, err error) {
		err = tx.One(`SELECT register FROM installation`, nil, &path)
		return path, err
	})
	if err != nil || earlier == "" {
		return registered, err
	}
	if err := r.alertIfLost(ctx, isMissing(earlier) && isMissing(r.Path)); err != nil {
		return nil, err
	}
	if earlier == r.Path {
		return registered, nil
	}
	if err := r.readRegister(earlier, registered); err != nil {
		r.Log.Warn("the earlier register of breaks cannot be read", "error", err)
	}
	return registered, nil
}

// restoresChecked is the name under which the database notes the last restore after which a server has looked for its register.
const restoresChecked = "register"

// alertIfLost raises an alert if the first server to start after a restore has no register. A line in the log would not be enough,
// because this start makes a new file, and the next one would find nothing wrong.
func (r *Register) alertIfLost(ctx context.Context, isLost bool) error {
	restores := int64(r.installation.Restores)
	if restores == 0 {
		return nil
	}
	return r.Store.Write(ctx, func(tx *store.Tx) error {
		checked, err := tx.Progress(restoresChecked)
		if err != nil || checked == restores {
			return err
		}
		if err := tx.SetProgress(restoresChecked, restores); err != nil || !isLost {
			return err
		}
		const summary = "The database has been restored, and the register of breaks was not found. " +
			"Self-exclusions and time-outs that were taken since the backup may be lost."
		advice := "Copy the register to " + r.Path + " and start the server again, or set the breaks again by hand."
		r.Log.Warn(summary + " " + advice)
		return r.Queue.Raise(tx, risk.Finding{
			Kind: risk.LostRegister, Subject: "the register", At: store.Now(), Summary: summary, Evidence: []risk.Evidence{{Text: advice}},
		})
	})
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

// restore puts players back on their breaks, and keeps those of the people whom the database does not know.
func (r *Register) restore(ctx context.Context, registered breaks) error {
	var found map[store.Person]ledger.PlayerID
	missing, err := store.Get(ctx, r.Store, func(tx *store.Tx) (missing breaks, err error) {
		if missing, err = r.missingFrom(tx, registered); err == nil && len(missing) > 0 {
			found, err = r.findPlayers(tx, missing)
		}
		return missing, err
	})
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		r.Log.Warn("time-outs and self-exclusions that the database lacked are taken from the register", "breaks", len(missing))
	}
	return r.Store.Write(ctx, func(tx *store.Tx) error {
		for person, b := range missing {
			if err := restoreOne(tx, person, found[person], b); err != nil {
				return err
			}
		}
		return tx.Exec(`UPDATE installation SET register = ?`, r.Path)
	})
}

func (r *Register) missingFrom(tx *store.Tx, registered breaks) (breaks, error) {
	stored, missing := breaks{}, breaks{}
	if len(registered) == 0 {
		return missing, nil
	}
	_, takenErr := r.readTaken(tx, stored)
	waiting, err := tx.WaitingBreaks()
	for person, b := range registered {
		stored.add(person, waiting[person])
		if stored.add(person, b) {
			missing[person] = stored[person]
		}
	}
	return missing, errors.Join(takenErr, err)
}

func (r *Register) findPlayers(tx *store.Tx, wanted breaks) (map[store.Person]ledger.PlayerID, error) {
	const query = `SELECT id, operator_id, coalesce(external_id, ''), created_at FROM players WHERE erased_at IS NULL`
	found := map[store.Person]ledger.PlayerID{}
	var p store.Player
	err := tx.Each(query, nil, []any{&p.ID, &p.Operator, &p.ExternalID, store.TimeColumn(&p.CreatedAt)}, func() error {
		if person := r.installation.PersonOf(p); !wanted[person].Until.IsZero() {
			found[person] = p.ID
		}
		return nil
	})
	return found, err
}

// restoreOne takes the id 0 for a person who has no account.
func restoreOne(tx *store.Tx, person store.Person, id ledger.PlayerID, b protection.Break) error {
	if id == 0 {
		return tx.KeepBreak(person, b)
	}
	_, lockErr := tx.Sheet(ledger.Player(id))
	player, err := tx.Player(id)
	if err := errors.Join(lockErr, err); err != nil {
		return err
	}
	return tx.ImposeBreak(player, b)
}
