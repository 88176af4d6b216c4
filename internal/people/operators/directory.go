package operators

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

// FollowInterval is how often [Directory.Follow] should run.
const FollowInterval = time.Second

// Directory keeps a node's [Roster] up to date, and makes the changes that admins ask for. Its methods can be called from any goroutine.
type Directory struct {
	Store    *store.Store
	Defaults Defaults
	// These three are optional. BeforeChange runs before an operator's settings are changed, Changed after this node has got
	// a new roster, and Share tells the other nodes of a change that was made here.
	BeforeChange func(context.Context) error
	Changed      func()
	Share        func(context.Context)

	// following keeps an older roster from replacing a newer one.
	following sync.Mutex
	roster    atomic.Pointer[Roster]
}

var plainRoster = newRoster(store.Installation{}, nil, nil, Defaults{})

// Roster returns the roster as this node last read it. A nil directory has only the default operator and the base currency.
func (d *Directory) Roster() *Roster {
	if d == nil {
		return plainRoster
	}
	return d.roster.Load()
}

// AsOf returns the roster as a transaction sees it. That is this node's own, unless something has changed since it was read.
func (d *Directory) AsOf(tx *store.Tx) (*Roster, error) {
	if d == nil {
		return plainRoster, nil
	}
	known := d.roster.Load()
	if version, err := readVersion(tx); err != nil || known != nil && version == known.version {
		return known, err
	}
	return readRoster(tx, d.Defaults)
}

// Follow reads the roster again if it has changed. It must be called once before the directory is used.
func (d *Directory) Follow(ctx context.Context) error {
	d.following.Lock()
	defer d.following.Unlock()
	known := d.roster.Load()
	latest, err := store.Get(ctx, d.Store, d.AsOf)
	if err != nil || latest == known {
		return err
	}
	d.roster.Store(latest)
	if known != nil && d.Changed != nil {
		d.Changed()
	}
	return nil
}

// Learn makes sure that the roster knows a home. Another node may only just have added its operator or its currency.
func (d *Directory) Learn(ctx context.Context, home store.Home) error {
	if d.Roster().Knows(home) {
		return nil
	}
	return d.Follow(ctx)
}

// change runs work with the roster as it is stored. It returns once all nodes that can be reached have the result.
func (d *Directory) change(ctx context.Context, work func(*store.Tx, *Roster) error) error {
	err := d.Store.Write(ctx, func(tx *store.Tx) error {
		roster, err := d.AsOf(tx)
		if err != nil {
			return err
		}
		return work(tx, roster)
	})
	if err != nil {
		return err
	}
	if d.Share != nil {
		d.Share(ctx)
	}
	return d.Follow(ctx)
}
