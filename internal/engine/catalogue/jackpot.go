package catalogue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/store"
)

// JackpotInterval is how often [Catalogue.ReleaseJackpotTerms] should run.
const JackpotInterval = 2 * time.Second

// Jackpot is what the database knows of the jackpot besides its pools: whether it runs, and whether the file's terms apply yet.
type Jackpot struct {
	IsOff bool `json:"off"`
	// InForce is the terms that the tables were last given.
	InForce jackpot.Terms `json:"in_force"`
	// Waiting is the file's terms while they are held back. That lasts until each of Pools has been won after Since.
	Waiting *jackpot.Terms  `json:"waiting,omitempty"`
	Pools   []jackpot.Level `json:"pools,omitempty"`
	Since   time.Time       `json:"since,omitzero"`
}

// Terms returns the terms that the tables play under.
func (j Jackpot) Terms(cfg *config.Config) jackpot.Terms {
	terms := j.InForce
	if j.Waiting == nil {
		terms = cfg.JackpotTerms()
	}
	terms.IsOff = j.IsOff
	return terms
}

// admit checks a table under the file's terms, and under those that would stay in force while the file's wait.
func (j Jackpot) admit(entry Entry, cfg *config.Config) error {
	all := []jackpot.Terms{cfg.JackpotTerms()}
	if cfg.Compliance.DeferJackpotChanges && j.InForce.Levels != nil {
		all = append(all, j.InForce)
	}
	for _, terms := range all {
		terms.IsOff = j.IsOff
		if _, err := cfg.TableOf(entry.Keys, terms); err != nil {
			return err
		}
	}
	return nil
}

// ReadJackpot returns the zero value before the first start. Its Pools are only those that have still to be won.
func ReadJackpot(tx *store.Tx) (j Jackpot, err error) {
	if err := tx.One(`SELECT state FROM jackpot`, nil, store.JSONColumn(&j)); err != nil || j.Waiting == nil {
		return j, store.IgnoreNotFound(err)
	}
	won, err := store.List(tx, `SELECT DISTINCT level FROM prizes WHERE at > ?`, []any{j.Since.UnixMilli()}, func(l *jackpot.Level) []any {
		return []any{store.TextColumn(l)}
	})
	j.Pools = slices.DeleteFunc(j.Pools, func(level jackpot.Level) bool { return slices.Contains(won, level) })
	return j, err
}

// save stores the jackpot and logs why, if there is a line for the log. The tables that play for the jackpot then get a new version, so
// that every node hands them their settings again.
func (j Jackpot) save(tx *store.Tx, log store.AuditEntry) error {
	const query = `INSERT INTO jackpot (only_row, state) VALUES (1, ?) ON CONFLICT (only_row) DO UPDATE SET state = excluded.state`
	state, err := json.Marshal(j)
	if err := errors.Join(err, tx.Exec(query, string(state))); err != nil || log.Action == "" {
		return err
	}
	entries, err := Entries(tx)
	for _, entry := range entries {
		if entry.PlaysForJackpot() {
			err = errors.Join(err, revision{after: entry}.save(tx, log.Actor, nil))
		}
	}
	log.Subject = "the jackpot"
	return errors.Join(err, tx.Log(log))
}

// PlaysForJackpot is true also while the jackpot is switched off.
func (e Entry) PlaysForJackpot() bool {
	g, isKnown := games.Named(e.Game())
	if !isKnown {
		return false
	}
	_, feeds := g.Settings().(jackpot.Feeder)
	return feeds
}

// poolsToAwait returns the pools that must be won before the file's terms can replace those in force.
func (j Jackpot) poolsToAwait(cfg *config.Config) []jackpot.Level {
	if !cfg.Compliance.DeferJackpotChanges || j.InForce.Levels == nil {
		return nil
	}
	return cfg.JackpotTerms().WorseThan(j.InForce)
}

func untilWon(pools []jackpot.Level) string {
	return "until these pools are won: " + strings.Trim(fmt.Sprint(pools), "[]")
}

// PlanJackpot returns a line that says so if [AdoptJackpot] would hold the file's terms back, or else no line.
func PlanJackpot(tx *store.Tx, cfg *config.Config) ([]string, error) {
	j, err := ReadJackpot(tx)
	pools := j.poolsToAwait(cfg)
	if wanted := cfg.JackpotTerms(); len(pools) > 0 && reflect.DeepEqual(j.Waiting, &wanted) {
		pools = j.Pools
	}
	if len(pools) == 0 {
		return nil, err
	}
	return []string{"jackpot: the new terms are worse for players, so they wait " + untilWon(pools)}, err
}

// AdoptJackpot takes over the terms of the file that a server starts with, or holds them back if its settings ask for that.
func AdoptJackpot(tx *store.Tx, cfg *config.Config) error {
	j, err := ReadJackpot(tx)
	wanted := cfg.JackpotTerms()
	if err != nil || cfg.Compliance.DeferJackpotChanges && reflect.DeepEqual(j.Waiting, &wanted) {
		return err
	}
	worse := j.poolsToAwait(cfg)
	if len(worse) > 0 {
		held := Jackpot{IsOff: j.IsOff, InForce: j.InForce, Waiting: &wanted, Pools: worse, Since: store.Now()}
		return held.save(tx, store.AuditEntry{Actor: FileActor, Action: "defer-terms", Detail: untilWon(worse)})
	}
	var log store.AuditEntry
	if j.Waiting != nil {
		log = store.AuditEntry{Actor: FileActor, Action: "apply-terms", Detail: "no terms wait any more"}
	}
	return Jackpot{IsOff: j.IsOff, InForce: wanted}.save(tx, log)
}

// ReleaseJackpotTerms puts the terms that have been waiting in force, once their pools have been won.
func (c *Catalogue) ReleaseJackpotTerms(ctx context.Context) {
	isDue := func(j Jackpot) bool { return j.Waiting != nil && len(j.Pools) == 0 }
	if j, err := store.Get(ctx, c.Store, ReadJackpot); err != nil || !isDue(j) {
		return
	}
	// After a failure, the next call tries again.
	_ = c.changeJackpot(ctx, func(tx *store.Tx, j Jackpot) error {
		if !isDue(j) {
			return nil
		}
		log := store.AuditEntry{Actor: store.TheServer, Action: "apply-terms", Detail: "every pool that they waited for has been won"}
		return errors.Join(Jackpot{IsOff: j.IsOff, InForce: *j.Waiting}.save(tx, log), c.checkOpenTables(tx))
	})
}

// SwitchJackpot switches the jackpot off or on again. Its pools keep what they hold.
func (c *Catalogue) SwitchJackpot(ctx context.Context, by string, isOn bool, reason string) error {
	reason, err := game.Reason(reason)
	if err != nil {
		return err
	}
	log := store.AuditEntry{Actor: by, Action: "switch-off", Detail: reason}
	if isOn {
		log.Action = "switch-on"
	}
	return c.changeJackpot(ctx, func(tx *store.Tx, j Jackpot) error {
		if j.IsOff != isOn {
			return nil
		}
		j.IsOff = !isOn
		return errors.Join(j.save(tx, log), c.checkOpenTables(tx))
	})
}

// checkOpenTables refuses a jackpot that would lift a bet's RTP to 100%, at a table whose odds were raised while it was off.
func (c *Catalogue) checkOpenTables(tx *store.Tx) error {
	entries, err := entriesWhere(tx, `closed_at IS NULL`)
	for _, entry := range entries {
		if _, err := entry.Table(c.Config); err != nil && entry.PlaysForJackpot() {
			return BadSetting(err)
		}
	}
	return err
}

func (c *Catalogue) changeJackpot(ctx context.Context, change func(*store.Tx, Jackpot) error) error {
	err := c.Store.Write(ctx, func(tx *store.Tx) error {
		j, err := ReadJackpot(tx)
		if err != nil {
			return err
		}
		return change(tx, j)
	})
	if err == nil {
		c.spread(ctx)
	}
	return err
}
