package cluster

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// leasedTable is a [table.Table] that any node may own. It passes each request to the node that holds its lease.
type leasedTable struct {
	node   *Node
	id     string
	spec   atomic.Pointer[config.Table]
	mayOwn bool
	// changing keeps the settings from changing while the table is being opened here.
	changing sync.Mutex

	// tenure is who had the lease when it was last read.
	tenure atomic.Pointer[tenure]
	// ownership is nil unless the table runs here.
	ownership atomic.Pointer[ownership]
	// listing is the last listing that an owner gave.
	listing atomic.Pointer[heardListing]

	// offered gets a signal when another node has released the table for this one.
	offered  chan struct{}
	stop     context.CancelFunc
	keeping  sync.WaitGroup
	isClosed atomic.Bool
}

type heardListing struct {
	wire.Listing

	heard time.Time
}

func newLeasedTable(n *Node, spec config.Table) *leasedTable {
	t := &leasedTable{node: n, id: spec.ID, mayOwn: len(n.Own) == 0 || slices.Contains(n.Own, spec.ID), stop: func() {}}
	t.offered = make(chan struct{}, 1)
	t.spec.Store(&spec)
	t.tenure.Store(&tenure{ended: make(chan struct{})})
	return t
}

func (t *leasedTable) Spec() config.Table { return *t.spec.Load() }

// Change reaches only this node. Every node reads the settings from the database for itself.
func (t *leasedTable) Change(spec config.Table) {
	t.changing.Lock()
	defer t.changing.Unlock()
	t.spec.Store(&spec)
	if o := t.ownership.Load(); o != nil {
		o.table.Change(spec)
	}
}

func (t *leasedTable) Listing() wire.Listing {
	if owned := t.owned(); owned != nil {
		return owned.Listing()
	}
	// A table stays in the lobby through a takeover, and leaves it when it cannot be played.
	if last := t.listing.Load(); last != nil && time.Since(last.heard) < 2*store.LeaseTerm {
		return last.Listing
	}
	return wire.Listing{ID: t.id, Name: t.Spec().Name, Game: t.Spec().Game.Name}
}

func (t *leasedTable) noteListing(listing wire.Listing) {
	t.listing.Store(&heardListing{listing, time.Now()})
}

func (t *leasedTable) RunsHere() bool { return t.owned() != nil }

func (t *leasedTable) Queued() int {
	if owned := t.owned(); owned != nil {
		return owned.Queued()
	}
	return 0
}

func (t *leasedTable) Failures() int64 {
	if owned := t.owned(); owned != nil {
		return owned.Failures()
	}
	return 0
}

func (t *leasedTable) Nudge(player ledger.PlayerID) {
	if owned := t.owned(); owned != nil {
		owned.Nudge(player)
	}
}

// hasOwner reports whether some node has said that it runs the table, and this node knows which.
func (t *leasedTable) hasOwner() bool {
	listing := t.Listing()
	return (listing.Round != "" || listing.SetAside) && t.tenure.Load().Left > 0
}

func (t *leasedTable) Do(ctx context.Context, sender game.Sender, command []byte) (wire.Standing, error) {
	return atOwner(ctx, t, question{Topic: toDo, Sender: sender, Command: command},
		func(owned table.Runner) (wire.Standing, error) { return owned.Do(ctx, sender, command) })
}

// Submit sends a command to another node in its JSON form, which the nodes of every version read.
func (t *leasedTable) Submit(ctx context.Context, sender game.Sender, command table.Command) (wire.Standing, error) {
	if owned := t.owned(); owned != nil {
		return owned.Submit(ctx, sender, command)
	}
	text, err := command.JSON(t.Spec().Game)
	if err != nil {
		return wire.Standing{}, err
	}
	return t.Do(ctx, sender, text)
}

func (t *leasedTable) Look(ctx context.Context, sender game.Sender) (wire.Table, error) {
	return atOwner(ctx, t, question{Topic: toLook, Sender: sender},
		func(owned table.Runner) (wire.Table, error) { return owned.Look(ctx, sender) })
}

func (t *leasedTable) Risk(ctx context.Context, sender game.Sender) (wire.Risk, error) {
	return atOwner(ctx, t, question{Topic: toRisk, Sender: sender},
		func(owned table.Runner) (wire.Risk, error) { return owned.Risk(ctx, sender) })
}

func (t *leasedTable) Watch(ctx context.Context, sender game.Sender, reader *feed.Reader) error {
	if t.owned() != nil {
		_, err := atLocal(t, toWatch, func(owned table.Runner) (struct{}, error) { return struct{}{}, owned.Watch(ctx, sender, reader) })
		return err
	}
	if t.node.watching.start(t.node.bus, t.id) != nil {
		return table.Unanswered(false)
	}
	player, _ := sender.Player()
	var welcomed atomic.Bool
	welcome := func(message []byte) {
		t.node.Hub.Welcome(reader, player, message)
		welcomed.Store(true)
	}
	err := t.node.ask(ctx, t.tenure.Load(), question{Topic: toWatch, Table: t.id, Sender: sender}, welcome, &struct{}{})
	if err == nil && !welcomed.Load() {
		return table.Unanswered(false)
	}
	return err
}

// atOwner calls work if the table runs here, and otherwise sends q to its owner.
func atOwner[Document any](
	ctx context.Context, t *leasedTable, q question, work func(table.Runner) (Document, error),
) (document Document, err error) {
	if t.owned() != nil {
		return atLocal(t, q.Topic, work)
	}
	q.Table = t.id
	err = t.node.ask(ctx, t.tenure.Load(), q, nil, &document)
	return document, err
}

// atLocal calls work if the table runs here. A command is safe because its commit checks the lease. A look is answered from memory,
// so its result is used only if the lease still holds afterwards.
func atLocal[Document any](t *leasedTable, about topic, work func(table.Runner) (Document, error)) (none Document, _ error) {
	if owned := t.owned(); owned != nil {
		if document, err := work(owned); about == toDo || t.owned() == owned {
			return document, err
		}
	}
	return none, table.Unanswered(about == toDo)
}
