package cluster

import (
	"context"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/store"
)

// pauseAfterFailedMove keeps a node that cannot take tables from having them interrupted over and over.
const pauseAfterFailedMove = time.Minute

// takesTables is false of a node with [Options.Own]. Its tables were placed by hand, so it neither takes nor gives any.
func (n *Node) takesTables() bool {
	return len(n.Own) == 0 && n.bus.isConnected() && n.Health() == nil && !n.isLeaving()
}

// isLeaving reports whether the node has begun to close its tables.
func (n *Node) isLeaving() bool {
	return slices.ContainsFunc(n.tables(), func(t *leasedTable) bool { return t.isClosed.Load() })
}

// spread hands one table on, if this node runs at least two more open tables than another.
func (n *Node) spread() {
	if !n.takesTables() {
		return
	}
	counts := map[string]int{}
	var movable *leasedTable
	for _, t := range n.tables() {
		owned, holder := t.owned(), t.tenure.Load()
		switch {
		case t.Spec().IsClosed():
		case owned != nil:
			counts[n.name]++
			// A card-reading shoe's signals would be lost during the move.
			if owned.IsBetweenRounds() && t.Spec().Setup.ShoeReader == (shoereader.Link{}) {
				movable = t
			}
		case holder.isElsewhere(n.name):
			counts[holder.Node]++
		}
	}
	if taker := chooseTaker(counts, n.name, n.peers.takers()); taker != "" && movable != nil {
		n.move(movable, taker)
	}
}

// chooseTaker returns the taker with the fewest tables if one more would still leave it with fewer than self has now, and otherwise "".
func chooseTaker(counts map[string]int, self string, takers []string) string {
	if len(takers) == 0 {
		return ""
	}
	lightest := slices.MinFunc(takers, func(a, b string) int { return counts[a] - counts[b] })
	if counts[lightest]+1 >= counts[self] {
		return ""
	}
	return lightest
}

// move stops a table, releases its lease and asks another node to claim it. If that node fails to, any other may.
func (n *Node) move(t *leasedTable, to string) {
	o := t.ownership.Load()
	if o == nil {
		return
	}
	o.giveUp()
	<-o.released
	taker := &tenure{Holder: store.Holder{Node: to, Left: store.LeaseTerm}}
	if err := n.ask(n.running, taker, question{Topic: toTake, Table: t.id}, nil, &struct{}{}); err != nil {
		n.Log.Warn("a node has not taken the table that it was handed", "table", t.id, "node", to)
		wait(n.running, pauseAfterFailedMove)
		return
	}
	n.Log.Info("a table has moved to another node, to even the tables out", "table", t.id, "node", to)
}

// take has the table claimed at once, and waits until it runs here.
func (t *leasedTable) take(ctx context.Context) error {
	select {
	case t.offered <- struct{}{}:
	default:
	}
	ctx, stop := context.WithTimeout(ctx, newOwnerLimit)
	defer stop()
	for t.owned() == nil {
		if !wait(ctx, pulse/50) {
			return table.Unanswered(false)
		}
	}
	return nil
}
