package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	renewalInterval = store.LeaseTerm / 5
	// trustedTerm is how long a node relies on a lease, counted from when it asked for it. It is shorter than the lease, to allow
	// for clocks that run at different speeds.
	trustedTerm = store.LeaseTerm - pulse
)

// tenure is one node's time as a table's owner, as read from the lease.
type tenure struct {
	store.Holder

	// ended is closed when another node has the table.
	ended chan struct{}
}

func (t *tenure) isElsewhere(self string) bool { return t.Node != "" && t.Node != self && t.Left > 0 }

// note records who holds the table's lease. Only one goroutine at a time may call it.
func (t *leasedTable) note(holder store.Holder) {
	last := t.tenure.Load()
	next := &tenure{Holder: holder, ended: last.ended}
	if holder.Node != last.Node {
		next.ended = make(chan struct{})
		defer close(last.ended)
	}
	t.tenure.Store(next)
}

// ownership is this node's time as a table's owner.
type ownership struct {
	lease store.Lease
	// table is set before other goroutines can see the ownership.
	table table.Runner
	// trusted is the time until which the lease can be relied on.
	trusted atomic.Pointer[time.Time]
	// lapsed is set once that time has passed and the readers have been dropped. A renewal clears it.
	lapsed atomic.Bool
	// giveUp ends the ownership, and released is closed once the lease is free.
	giveUp   context.CancelFunc
	released chan struct{}
}

// owned returns the table if it runs here under a lease that nobody else can have taken, and otherwise nil.
func (t *leasedTable) owned() table.Runner {
	if o := t.ownership.Load(); o != nil && time.Now().Before(*o.trusted.Load()) {
		return o.table
	}
	return nil
}

// noteLapse drops this node's readers if it owns the table but could not renew the lease in time. Another node may be running
// the table by now, and a node that is cut off would never hear of it.
func (t *leasedTable) noteLapse() {
	if o := t.ownership.Load(); o != nil && t.owned() == nil && !o.lapsed.Swap(true) {
		t.node.Log.Warn("a table's lease could not be renewed in time", "table", t.id)
		t.node.Hub.DropAll(t.id)
	}
}

func (t *leasedTable) start() {
	ctx, stop := context.WithCancel(t.node.running)
	t.stop = stop
	if t.mayOwn {
		t.keeping.Go(func() { t.keep(ctx) })
	}
}

// Close stops the table if it runs here, and lets another node have it.
func (t *leasedTable) Close() {
	t.isClosed.Store(true)
	t.stop()
	t.keeping.Wait()
}

// keep claims and runs the table whenever its lease is free. It waits a random time between attempts, so that the tables of
// a lost node are spread over the others.
func (t *leasedTable) keep(ctx context.Context) {
	for pause := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-t.offered:
			pause = t.claimAndOwn(ctx)
		case <-time.After(pause):
			pause = rand.N(pulse)
			// A node without NATS can serve only its own players, so the others get the first chance.
			if left := t.tenure.Load().Left; left <= -silenceLimit || left <= 0 && t.node.bus.isConnected() {
				pause = t.claimAndOwn(ctx)
			}
		}
	}
}

// claimAndOwn returns how long to wait before the next attempt.
func (t *leasedTable) claimAndOwn(ctx context.Context) time.Duration {
	o, err := t.claim(ctx)
	if err != nil {
		return rand.N(pulse)
	}
	err = t.own(ctx, o)
	// An offer that came when the table was here already must not bring it straight back.
	select {
	case <-t.offered:
	default:
	}
	if err != nil {
		t.node.Log.Error("a table is given up", "table", t.id, "error", err)
		return silenceLimit
	}
	// The table has been handed on.
	return 2 * pulse
}

func (t *leasedTable) claim(ctx context.Context) (o *ownership, err error) {
	ctx, stop := context.WithTimeout(ctx, store.LeaseTerm)
	defer stop()
	o = &ownership{released: make(chan struct{})}
	o.trusted.Store(new(time.Now().Add(trustedTerm)))
	o.lease, err = t.node.Store.LeaseToNode(ctx, t.id)
	return o, err
}

// own runs the table until ctx ends, or the table is handed on or must be given up.
func (t *leasedTable) own(ctx context.Context, o *ownership) error {
	ctx, o.giveUp = context.WithCancel(ctx)
	defer o.giveUp()
	defer close(o.released)
	renewed := make(chan error, 1)
	go func() { renewed <- t.renew(ctx, o) }()
	defer t.release(o)

	t.changing.Lock()
	owned := table.Open(t.Spec(), o.lease, t.node.Options.Options)
	o.table = owned
	t.ownership.Store(o)
	t.changing.Unlock()
	t.node.Log.Info("this node owns a table", "table", t.id, "fence", o.lease.Fence())
	err := <-renewed
	t.noteListing(owned.Listing())
	t.ownership.Store(nil)
	owned.Close()
	return err
}

// renew renews the lease until ctx ends or the table must be given up. It keeps trying while the database is unreachable, because
// the lease holds again if nobody has taken the table meanwhile.
func (t *leasedTable) renew(ctx context.Context, o *ownership) error {
	for wait(ctx, renewalInterval) {
		if t.tenure.Load().Unreachable && !t.node.bus.isConnected() {
			return errors.New("this node has lost NATS, and another has not")
		}
		asking, stop := context.WithTimeout(ctx, store.LeaseTerm)
		until := time.Now().Add(trustedTerm)
		err := o.lease.Renew(asking)
		stop()
		if err == nil {
			o.trusted.Store(&until)
			o.lapsed.Store(false)
		} else if errors.Is(err, store.ErrFenced) {
			return err
		}
	}
	return nil
}

// release gives the lease up. It also drops this node's readers, whom the next owner may not be able to reach.
func (t *leasedTable) release(o *ownership) {
	t.node.Hub.DropAll(t.id)
	ctx, stop := context.WithTimeout(context.Background(), renewalInterval)
	defer stop()
	_ = o.lease.Release(ctx) // If this fails, the lease runs out by itself.
}
