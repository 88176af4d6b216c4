package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/people/sessions"
	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// compliance is the parts that keep and watch the records beside play.
type compliance struct {
	sessions  *sessions.Tracker
	scanner   *risk.Scanner
	selfCheck *watchdog.SelfCheck
	outages   *watchdog.Outages
	// register is nil without a data folder, and checkpoints unless the settings ask for them.
	register    *playerprotection.Register
	checkpoints *checkpoint.Keeper
}

// admitStart makes the checks of the program and its flags that the settings ask for.
func admitStart(cfg *config.Config, db *store.Store) error {
	if cfg.Compliance.RequireSeedKey && !db.HasSeedKey() {
		return errors.New("the settings ask for encrypted seeds, so give --seed-key a file with a key: `openssl rand -hex 32` makes one. " +
			"Keep a copy of it, because the database and its backups cannot be used without it")
	}
	return watchdog.AdmitProgram(cfg.Compliance)
}

// prepareCompliance must come before the tables start, because it puts players back on their breaks.
func (a *App) prepareCompliance(ctx context.Context, options Options, host Host) error {
	machine, _ := os.Hostname() // Without a name, the address alone tells the nodes apart.
	cfg, queue := a.config, risk.Queue{HasWebhook: a.config.Risk.WebhookURL != ""}
	a.compliance = compliance{
		sessions: &sessions.Tracker{
			Store: a.store, IdleLimit: cfg.Protection.IdleSession.Duration, Records: cfg.Privacy.KeepSessions.Duration > 0,
		},
		scanner: &risk.Scanner{
			Store: a.store, Queue: queue, LargeWin: cfg.Risk.LargeWin.Amount, LargeStake: cfg.Risk.LargeStake.Amount, ConfigOf: a.configOfTable,
		},
		selfCheck: &watchdog.SelfCheck{
			Store: a.store, Queue: queue, Config: cfg, ConfigPath: options.ConfigPath, Log: a.log,
			Server: fmt.Sprintf("%s (%s)", machine, host.HTTPAddress),
		},
		outages: &watchdog.Outages{Store: a.store, Tables: a.tables},
	}
	// A folder that is missing may be a disk that is not mounted.
	if _, err := os.Stat(filepath.Dir(cfg.Protection.Register)); err != nil && cfg.Protection.Register != "" {
		return fmt.Errorf("cannot use the folder of protection.register: %w", err)
	}
	if options.Folder != "" {
		path := cmp.Or(cfg.Protection.Register, filepath.Join(options.Folder, playerprotection.RegisterName))
		isRequired := cfg.Protection.Register != "" || cfg.Compliance.GLI19
		a.register = &playerprotection.Register{Store: a.store, Path: path, Log: a.log, Queue: queue, IsRequired: isRequired}
		if err := a.register.Start(ctx, a.installation); err != nil {
			return err
		}
	}
	return errors.Join(a.prepareCheckpoints(options.Folder), a.outages.Beat(ctx, store.Now()))
}

func (a *App) prepareCheckpoints(dataFolder string) error {
	if !a.config.WritesCheckpoints() {
		return nil
	}
	settings := a.config.Checkpoints
	folder := cmp.Or(settings.Folder, filepath.Join(dataFolder, "checkpoints"))
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return fmt.Errorf("cannot use checkpoints.folder: %w", err)
	}
	key, err := checkpoint.LoadKey(cmp.Or(settings.KeyFile, filepath.Join(dataFolder, checkpoint.KeyName)))
	a.checkpoints = &checkpoint.Keeper{Store: a.store, Folder: folder, Key: key, Interval: settings.Interval.Duration, Log: a.log}
	return err
}

func (a *App) configOfTable(id string) any {
	t, err := a.tables.Table(id)
	if err != nil {
		return nil
	}
	return t.Spec().Setup.Config
}

func (a *App) startComplianceJobs() {
	cfg := a.config
	retention := privacy.Retention{
		Store: a.store, Chat: cfg.Privacy.KeepChat.Duration, Receipts: cfg.Privacy.KeepReceipts.Duration,
		Tokens: cfg.Privacy.KeepTokens.Duration, Sessions: cfg.Privacy.KeepSessions.Duration,
	}
	a.jobs.every(privacy.RetentionInterval, a.warnIf("old rows could not be deleted", retention.Apply))
	a.jobs.every(cfg.Risk.Interval.Duration, a.warnIf("the search for risks has failed", func(ctx context.Context, _ time.Time) error {
		return a.scanner.Scan(ctx)
	}))
	// These two fail only when the database does, which the tables log.
	a.jobs.every(sessions.FlushInterval, func(ctx context.Context) { _ = a.sessions.Flush(ctx, store.Now()) })
	a.jobs.every(watchdog.BeatInterval, func(ctx context.Context) { _ = a.outages.Beat(ctx, store.Now()) })
	a.jobs.every(playerprotection.FollowInterval, a.register.Follow)
	if cfg.Risk.WebhookURL != "" {
		a.jobs.every(wallet.WebhookInterval, a.wallets.SendAlerts)
	}
	if cfg.Compliance.DeferJackpotChanges {
		a.jobs.every(catalogue.JackpotInterval, a.catalogue.ReleaseJackpotTerms)
	}
	if a.checkpoints != nil {
		a.jobs.nowAndEvery(min(a.checkpoints.Interval/4, time.Minute), a.checkpoints.Keep)
	}
	if cfg.Compliance.SelfCheck {
		a.jobs.nowAndEvery(watchdog.CheckInterval, a.warnIf("the self-check could not be made", func(ctx context.Context, _ time.Time) error {
			_, err := a.selfCheck.Run(ctx, store.TheServer)
			return err
		}))
	}
}

// warnIf returns a job that logs the failure of some work.
func (a *App) warnIf(failure string, work func(context.Context, time.Time) error) func(context.Context) {
	return func(ctx context.Context) {
		if err := work(ctx, store.Now()); err != nil && ctx.Err() == nil {
			a.log.Warn(failure, "error", err)
		}
	}
}
