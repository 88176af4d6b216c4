package cluster

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// answerLimit is how long a table's owner has to answer. A command that takes longer may be carried out even so: see
	// [table.Unanswered].
	answerLimit = 5 * time.Second
	// listingLimit is how long the lobby waits for an owner, before it shows that owner's last listings.
	listingLimit = time.Second
	// newOwnerLimit is how long a change of the tables waits for a new table to get an owner.
	newOwnerLimit = 4 * pulse
)

// calls are the questions that this node has asked and that are still open.
type calls struct {
	last atomic.Uint64
	open sync.Map // of *call, by id
}

type call struct {
	welcome func(message []byte)
	answers chan answer
}

func (cs *calls) answer(a answer) {
	found, isOpen := cs.open.Load(a.ID)
	if !isOpen {
		return
	}
	switch c := found.(*call); {
	case a.Welcome == nil:
		cs.open.Delete(a.ID)
		c.answers <- a
	case c.welcome != nil:
		c.welcome(a.Welcome)
	}
}

// ask sends a question to a table's owner, and decodes the answer into document. If the question starts a stream, ask calls
// welcome with its first message.
func (n *Node) ask(ctx context.Context, of *tenure, q question, welcome func([]byte), document any) error {
	unanswered := table.Unanswered(q.Topic == toDo)
	if !of.isElsewhere(n.name) || !n.bus.isConnected() {
		return unanswered
	}
	c := &call{welcome: welcome, answers: make(chan answer, 1)}
	q.ID = n.calls.last.Add(1)
	n.calls.open.Store(q.ID, c)
	defer n.calls.open.Delete(q.ID)
	if !n.bus.post(of.Node, packet{Question: &q}) {
		return unanswered
	}
	limit := time.NewTimer(answerLimit + n.timeForWallets(q))
	defer limit.Stop()
	select {
	case a := <-c.answers:
		if a.Refusal != nil {
			return a.Refusal
		}
		if json.Unmarshal(a.Document, document) == nil {
			return nil
		}
	case <-limit.C:
	case <-of.ended:
	case <-ctx.Done():
	}
	return unanswered
}

// timeForWallets returns how much longer than usual a command can wait for its table's wallets.
func (n *Node) timeForWallets(q question) time.Duration {
	if t := n.table(q.Table); t != nil && q.Topic == toDo {
		return max(t.Spec().AcceptTime-game.DefaultAcceptTime, 0)
	}
	return 0
}

// reply answers another node's question.
func (n *Node) reply(to string, q question) {
	a := answer{ID: q.ID}
	if document, err := n.lookUp(to, q); err == nil {
		a.Document, _ = json.Marshal(document) // Without a document, the question counts as unanswered.
	} else {
		a.Refusal, _ = refusal.Of(err)
	}
	n.bus.post(to, packet{Answer: &a})
}

func (n *Node) lookUp(asker string, q question) (any, error) {
	if q.Topic == toList {
		return n.ownListings(), nil
	}
	if q.Topic == toFollow {
		err := n.FollowCatalogue(n.running)
		n.awaitOwners(n.running, newOwnerLimit)
		return struct{}{}, err
	}
	asked := n.table(q.Table)
	if asked == nil {
		return nil, table.Unanswered(q.Topic == toDo)
	}
	if q.Topic == toTake {
		return struct{}{}, asked.take(n.running)
	}
	return atLocal(asked, q.Topic, func(t table.Runner) (any, error) {
		switch q.Topic {
		case toDo:
			return t.Do(n.running, q.Sender, q.Command)
		case toLook:
			return t.Look(n.running, q.Sender)
		case toRisk:
			return t.Risk(n.running, q.Sender)
		case toWatch:
			welcome := func(message []byte) {
				n.bus.post(asker, packet{Table: q.Table, Answer: &answer{ID: q.ID, Welcome: message}})
			}
			return struct{}{}, t.Welcome(n.running, q.Sender, welcome)
		}
		return nil, table.Unanswered(false)
	})
}

func (n *Node) ownListings() []wire.Listing {
	listings := []wire.Listing{}
	for _, t := range n.tables() {
		if owned := t.owned(); owned != nil {
			listings = append(listings, owned.Listing())
		}
	}
	return listings
}

// CatchUp asks each owner for its tables' listings, so that the lobby has every command that has been answered.
func (n *Node) CatchUp(ctx context.Context) {
	ctx, stop := context.WithTimeout(ctx, listingLimit)
	defer stop()
	owners := map[string]*tenure{}
	for _, t := range n.tables() {
		if holder := t.tenure.Load(); t.owned() == nil {
			owners[holder.Node] = holder
		}
	}
	var all sync.WaitGroup
	for _, owner := range owners {
		all.Go(func() {
			var listings []wire.Listing
			_ = n.ask(ctx, owner, question{Topic: toList}, nil, &listings) // After a failure, the last listings stay.
			for _, listing := range listings {
				if t := n.table(listing.ID); t != nil {
					t.noteListing(listing)
				}
			}
		})
	}
	all.Wait()
}
