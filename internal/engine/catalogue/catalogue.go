// Package catalogue keeps the tables and their settings in the database, and makes the running tables follow it.
//
// Both the settings file and admins change the tables. For each key, the later change wins. To know what has changed in the file,
// each entry remembers what the file said when it was last read. So a restart with the same file undoes nothing that an admin has
// done, and a new value in the file replaces theirs.
//
// A table is never deleted, because its history stays. It is closed instead.
package catalogue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/store"
)

// How often [Catalogue.Follow] and [Catalogue.FinishAbandoned] should run.
const (
	FollowInterval = time.Second
	FinishInterval = time.Minute
)

// Host runs tables, as a lone server or as a node of a cluster.
type Host interface {
	// Add starts a table and puts it in the registry.
	Add(ctx context.Context, spec config.Table) error
	// Prepare is called before a table starts, and before its settings change.
	Prepare(spec config.Table)
	// Share tells the other nodes, if there are any, that the catalogue has changed.
	Share(ctx context.Context)
}

// Catalogue changes a running server's tables. Its methods can be called from any goroutine.
type Catalogue struct {
	Store *store.Store
	// Config has the settings outside the tables, as this server was started with.
	Config *config.Config
	Tables *registry.Registry
	Log    *slog.Logger

	// mu guards the fields below, and lets one goroutine at a time change the running tables.
	mu sync.Mutex
	// host is nil before the start and after the stop.
	host Host
	// followed is the highest version that the running tables have had.
	followed  int64
	positions map[string]int
}

// Load returns the tables that a server starts with, in the order of the lobby.
func (c *Catalogue) Load(ctx context.Context) ([]config.Table, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.positions = map[string]int{}
	specs, version, err := c.readChanged(ctx)
	c.followed = version
	return specs, err
}

// RunOn sets the host that the loaded tables run on. With nil, no further table is started or changed.
func (c *Catalogue) RunOn(host Host) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.host = host
}

// readChanged returns the tables that have changed since they were last followed, and the highest version among them.
func (c *Catalogue) readChanged(ctx context.Context) (specs []config.Table, version int64, _ error) {
	entries, err := store.Get(ctx, c.Store, func(tx *store.Tx) ([]Entry, error) { return entriesWhere(tx, `version > ?`, c.followed) })
	version = c.followed
	for _, entry := range entries {
		version = max(version, entry.Version)
		c.positions[entry.ID] = entry.position
		spec, err := entry.Table(c.Config)
		if err != nil {
			// This happens to a closed table after a change of the jackpot, and on a node whose jackpot differs from the others'.
			c.Log.Error("a table's stored settings do not suit this server's", "table", entry.ID, "error", err)
			continue
		}
		specs = append(specs, spec)
	}
	return specs, version, err
}

// Follow starts the tables that are new in the database, and hands the others their changed settings.
func (c *Catalogue) Follow(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.host == nil {
		return nil
	}
	specs, version, err := c.readChanged(ctx)
	if err != nil || version == c.followed {
		return err
	}
	for _, spec := range specs {
		c.host.Prepare(spec)
		if running, unknown := c.Tables.Table(spec.ID); unknown == nil {
			running.Change(spec)
		} else {
			err = errors.Join(err, c.host.Add(ctx, spec))
		}
	}
	c.Tables.Arrange(c.positions)
	if err == nil {
		c.followed = version
	}
	return err
}

// spread makes every node follow a change that has been stored. After a failure, the next [Catalogue.Follow] tries again.
func (c *Catalogue) spread(ctx context.Context) {
	if err := c.Follow(ctx); err != nil {
		c.Log.Error("a change of the tables is stored, but does not apply yet", "error", err)
	}
	c.mu.Lock()
	host := c.host
	c.mu.Unlock()
	if host != nil {
		host.Share(ctx)
	}
}

// ReadFile takes over the tables of a settings file that has been read again. It calls also inside the same transaction.
// If anything is wrong, it changes nothing. Otherwise it returns [FilePlan.Lines].
func (c *Catalogue) ReadFile(ctx context.Context, file *config.Config, also func(*store.Tx) error) (lines []string, err error) {
	err = c.Store.Write(ctx, func(tx *store.Tx) error {
		plan, err := PlanFile(tx, file)
		if err != nil {
			return err
		}
		// The tables run under the settings that the server was started with, and must suit the file's at the next start.
		if err := plan.CheckUnder(c.Config); err != nil {
			return err
		}
		lines = plan.Lines()
		return errors.Join(plan.Save(tx), also(tx))
	})
	if err == nil {
		c.spread(ctx)
	}
	return lines, err
}

// FinishAbandoned visits the private games at closed tables whose players are still owed something, such as a jackpot bonus.
// The table finishes such a game when it is visited, once its player has had time to do so.
func (c *Catalogue) FinishAbandoned(ctx context.Context) {
	const query = `
		SELECT table_id, player_id FROM books JOIN catalogue ON id = table_id
		WHERE busy = 1 AND player_id <> 0 AND closed_at IS NOT NULL`
	// After a failure, the next call tries again.
	places, _ := store.Get(ctx, c.Store, func(tx *store.Tx) ([]game.Place, error) {
		return store.List(tx, query, nil, func(p *game.Place) []any { return []any{&p.Table, &p.Player} })
	})
	for _, place := range places {
		if t, err := c.Tables.Table(place.Table); err == nil {
			_, _ = t.Look(ctx, game.PlayerSender(place.Player))
		}
	}
}
