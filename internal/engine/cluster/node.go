// Package cluster makes a server one node of several. A lease in PostgreSQL says who owns each table, and NATS carries
// requests to the owner and its news to the others. Nothing depends on a message arriving: a node that misses one restarts its streams.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/store"
)

// pulse is how often a node reads the leases and sends the others a heartbeat.
const pulse = 500 * time.Millisecond

// Options are what a node needs from the rest of the server.
type Options struct {
	table.Options

	Broker       Broker
	Store        *store.Store
	Installation store.Installation
	// Registry gets an entry for each table, whichever node owns it. It must hold no other tables.
	Registry *registry.Registry
	// Own has the tables that the node may own, or is empty for all.
	Own []string

	// RetellBalances is called when another node may have moved money without sending the new balances.
	RetellBalances func(context.Context) error
	// CamerasChanged is called when what [Node.Cameras] returns for a table has changed.
	CamerasChanged func(table string)
	// FollowCatalogue is called when another node has changed a table's settings in the database.
	FollowCatalogue func(context.Context) error
}

// Node is this process's part in the cluster.
type Node struct {
	Options

	name     string
	bus      *bus
	calls    calls
	peers    peers
	watching watching
	// leasesRead is when the database last answered.
	leasesRead atomic.Pointer[time.Time]
	// balancesInDoubt is set until RetellBalances has succeeded.
	balancesInDoubt atomic.Bool

	running    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// Connect connects to NATS and adds the tables to the registry. The node does nothing else until it is started.
func Connect(options Options, specs []config.Table) (_ *Node, err error) {
	n := &Node{Options: options, name: options.Store.Node()}
	for _, id := range n.Own {
		if !slices.ContainsFunc(specs, func(spec config.Table) bool { return spec.ID == id }) {
			return nil, fmt.Errorf("--own names the table %.40q, which does not exist", id)
		}
	}
	// A restored copy of a database must not talk to its original.
	prefix := fmt.Sprintf("sabot.%s.%d", n.Installation.ID, n.Installation.Restores)
	if n.bus, err = connectBus(n.Broker, prefix, n.name, n.Log); err != nil {
		return nil, err
	}
	n.running, n.stop = context.WithCancel(context.Background())
	n.peers.since = time.Now()
	n.Hub.Relay = n.relay
	for _, spec := range specs {
		if err := n.Registry.Add(newLeasedTable(n, spec)); err != nil {
			n.Close()
			return nil, err
		}
	}
	return n, nil
}

// tables returns the registry's tables.
func (n *Node) tables() []*leasedTable {
	var tables []*leasedTable
	for _, t := range n.Registry.All() {
		tables = append(tables, t.(*leasedTable))
	}
	return tables
}

// table returns the registry's table with that id, or nil.
func (n *Node) table(id string) *leasedTable {
	t, err := n.Registry.Table(id)
	if err != nil {
		return nil
	}
	return t.(*leasedTable)
}

// Start joins the cluster. It returns once every table has an owner that answers, or after the time that it takes to replace
// a dead owner.
func (n *Node) Start(ctx context.Context) error {
	n.background.Go(func() { n.bus.receive(n.running, n.hear) })
	if err := n.readLeases(ctx); err != nil {
		return err
	}
	for _, job := range []func(){n.beat, n.followLeases, n.followTables, n.spread} {
		n.background.Go(func() {
			job()
			for wait(n.running, pulse) {
				job()
			}
		})
	}
	for _, t := range n.tables() {
		t.start()
	}
	n.Log.Info("this is a node of a cluster", "node", n.name)
	n.awaitOwners(ctx, store.LeaseTerm+4*pulse)
	return ctx.Err()
}

// Add adds a table to a node that has started.
func (n *Node) Add(spec config.Table) error {
	t := newLeasedTable(n, spec)
	if err := n.Registry.Add(t); err != nil {
		return err
	}
	t.start()
	return nil
}

// ShareCatalogue has the other nodes read the tables' settings now, and then waits until every table can be played from here.
// A node that does not answer in time finds the change by itself.
func (n *Node) ShareCatalogue(ctx context.Context) {
	var all sync.WaitGroup
	for _, name := range n.peers.names() {
		peer := &tenure{Holder: store.Holder{Node: name, Left: store.LeaseTerm}}
		all.Go(func() { _ = n.ask(ctx, peer, question{Topic: toFollow}, nil, &struct{}{}) })
	}
	n.awaitOwners(ctx, newOwnerLimit)
	all.Wait()
	n.CatchUp(ctx)
}

func (n *Node) awaitOwners(ctx context.Context, limit time.Duration) {
	waiting, stop := context.WithTimeout(ctx, limit)
	defer stop()
	for _, t := range n.tables() {
		// Nobody plays at a closed table, so it is not worth a wait.
		if t.Spec().IsClosed() {
			continue
		}
		for !t.hasOwner() && wait(waiting, pulse/25) {
			n.CatchUp(waiting)
		}
		if !t.hasOwner() {
			n.Log.Warn("no node owns a table yet", "table", t.id)
		}
	}
}

// Close leaves the cluster. Close the registry first, which hands its tables on.
func (n *Node) Close() {
	n.stop()
	n.background.Wait()
	n.bus.close(packet{Farewell: true})
}

// Health returns why the node should not be given players, or nil.
func (n *Node) Health() error {
	if time.Since(*n.leasesRead.Load()) > store.LeaseTerm {
		return errors.New("the database does not answer")
	}
	ownsAny := slices.ContainsFunc(n.tables(), func(t *leasedTable) bool { return t.owned() != nil })
	if !n.bus.isConnected() && !ownsAny {
		return errors.New("NATS does not answer")
	}
	return nil
}

func (n *Node) readLeases(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, store.LeaseTerm)
	defer stop()
	holders, err := n.Store.Holders(ctx)
	if err != nil {
		return err
	}
	n.leasesRead.Store(new(time.Now()))
	for _, t := range n.tables() {
		t.note(holders[t.id])
	}
	return nil
}

// followLeases reads the leases. If an owner renews its lease but cannot be heard over NATS, this node asks it to give the table up.
func (n *Node) followLeases() {
	if n.readLeases(n.running) != nil {
		return
	}
	ctx, stop := context.WithTimeout(n.running, store.LeaseTerm)
	defer stop()
	for _, t := range n.tables() {
		if holder := t.tenure.Load(); t.mayOwn && holder.isElsewhere(n.name) && !n.peers.hears(holder.Node) && n.bus.isSettled() {
			_ = n.Store.MarkUnreachable(ctx, t.id) // The next pulse asks again.
		}
	}
}

func (n *Node) followTables() {
	n.CatchUp(n.running)
	if n.balancesInDoubt.Swap(false) && n.RetellBalances(n.running) != nil {
		n.balancesInDoubt.Store(true)
	}
}

// wait sleeps for d and returns true, or returns false as soon as ctx ends.
func wait(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
