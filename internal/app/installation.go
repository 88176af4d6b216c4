package app

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

// install checks that the settings suit the database, and stores the file's tables. A new database takes its kind of money and
// its currency from the settings.
func (a *App) install(tx *store.Tx) error {
	if err := a.adoptDatabase(tx); err != nil {
		return err
	}
	plan, err := catalogue.PlanFile(tx, a.config)
	if err != nil {
		return err
	}
	if err := logSettings(tx, "start", a.config.Written); err != nil {
		return err
	}
	if a.config.Staff.RequireSecondFactor {
		err = staff.EndSignInsWithoutFactor(tx)
	}
	return errors.Join(err, plan.Save(tx), catalogue.AdoptJackpot(tx, a.config))
}

// adoptDatabase reads or makes the database's identity. If this is the first start after a restore, it logs that.
func (a *App) adoptDatabase(tx *store.Tx) error {
	before, err := tx.Installation()
	if store.IgnoreNotFound(err) != nil {
		return err
	}
	a.installation, err = tx.Install(a.config.Money, a.config.Currency)
	if err != nil || a.installation.Restores == 0 || a.installation.Era == before.Era {
		return err
	}
	return watchdog.LogRestore(tx, store.Now())
}

// logSettings writes a start or a reload to the audit log, with an entry for each setting that has changed since the one before.
func logSettings(tx *store.Tx, action string, written config.Written) error {
	previous, err := tx.SwapSettings(written)
	if err != nil {
		return err
	}
	if err := tx.Log(store.AuditEntry{Actor: store.TheServer, Action: action}); err != nil {
		return err
	}
	for _, change := range written.ChangesSince(previous) {
		entry := store.AuditEntry{Actor: catalogue.FileActor, Action: "change-setting", Subject: change[0], Detail: change[1]}
		if err := tx.Log(entry); err != nil {
			return err
		}
	}
	return nil
}

// Reload takes over the tables of a settings file that has been read again. The other settings wait for the next start.
// If the file does not suit the database, nothing changes.
func (a *App) Reload(ctx context.Context, file *config.Config) error {
	if err := a.installation.Admit(file.Money, file.Currency); err != nil {
		return err
	}
	inForce := a.config.Written.WithTablesOf(file.Written)
	changes, err := a.catalogue.ReadFile(ctx, file, func(tx *store.Tx) error { return logSettings(tx, "reload", inForce) })
	if err != nil {
		return err
	}
	a.selfCheck.Reloaded(inForce)
	for _, change := range file.Written.ChangesSince(inForce) {
		a.log.Warn("a setting has changed that applies only from the next start", "setting", change[0])
	}
	a.log.Info("the settings file has been read again", "changes", changes)
	return nil
}

// Check finds out whether a server could start with these settings on a database. It changes nothing, and returns what such a start
// would do to the tables.
func Check(ctx context.Context, cfg *config.Config, db *store.Store) (changes []string, err error) {
	if err := admitStart(cfg, db); err != nil {
		return nil, err
	}
	err = db.Read(ctx, func(tx *store.Tx) error {
		// A database that only has staff has no installation yet.
		installation, err := tx.Installation()
		if err == nil {
			err = errors.Join(installation.Admit(cfg.Money, cfg.Currency), tx.CheckSeedKey())
		}
		if store.IgnoreNotFound(err) != nil {
			return err
		}
		plan, err := catalogue.PlanFile(tx, cfg)
		deferred, jackpotErr := catalogue.PlanJackpot(tx, cfg)
		changes = append(plan.Lines(), deferred...)
		return errors.Join(err, jackpotErr)
	})
	return changes, err
}
