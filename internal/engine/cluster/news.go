package cluster

import (
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sabot-games/sabot/internal/news/feed"
)

// notesAtOnce is how many notes go into one packet. With any of the games, that stays well below the largest message of NATS.
const notesAtOnce = 1000

// relay sends a game's news only to the nodes that watch its table. Every node gets the rest: what players hear on their other
// connections, such as a new balance, the notes that drop readers, and the little news that does not come from a game, such as chat.
func (n *Node) relay(news feed.News) {
	atTable, everywhere := splitNotes(news)
	for notes := range slices.Chunk(atTable, notesAtOnce) {
		part := news
		part.Notes = notes
		n.bus.post(watchers, packet{Table: news.Table, News: &part})
	}
	for notes := range slices.Chunk(everywhere, notesAtOnce) {
		part := news
		part.Notes = notes
		n.bus.post(everyone, packet{News: &part})
	}
}

func splitNotes(news feed.News) (atTable, everywhere []feed.Note) {
	if news.Fence == 0 {
		return nil, news.Notes
	}
	for _, note := range news.Notes {
		if note.Here != nil {
			atTable = append(atTable, feed.Note{Player: note.Player, Here: note.Here, Speaker: note.Speaker})
		}
		if note.Elsewhere != nil || note.Drop {
			everywhere = append(everywhere, feed.Note{Player: note.Player, Elsewhere: note.Elsewhere, Drop: note.Drop})
		}
	}
	return atTable, everywhere
}

// watching has the tables whose news this node gets from their owners. Its methods can be called from any goroutine.
type watching struct {
	mu      sync.Mutex
	byTable map[string]*watch
}

type watch struct {
	subscription *nats.Subscription
	// asked is when a reader last asked for the table.
	asked time.Time
	// serials has the latest [packet.Serial] of each node that has sent this one something about the table.
	serials map[string]int64
}

// start must be called before a reader's first message is asked for.
func (ws *watching) start(b *bus, table string) error {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byTable[table] == nil {
		subscription, err := b.watch(table)
		if err != nil {
			return err
		}
		if ws.byTable == nil {
			ws.byTable = map[string]*watch{}
		}
		ws.byTable[table] = &watch{subscription: subscription, serials: map[string]int64{}}
	}
	ws.byTable[table].asked = time.Now()
	return nil
}

// stopUnwanted stops watching the tables that have no reader, and none who may still be waiting for their first message.
func (ws *watching) stopUnwanted(now time.Time, isFollowed func(table string) bool) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for table, w := range ws.byTable {
		if now.Sub(w.asked) > answerLimit+pulse && !isFollowed(table) {
			_ = w.subscription.Unsubscribe() // It fails only if the connection has been closed.
			delete(ws.byTable, table)
		}
	}
}

// count returns the tables of which a packet before p has gone missing.
func (ws *watching) count(p packet) (missed []string) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if w := ws.byTable[p.Table]; w != nil {
		before := p.Serial
		if p.News != nil {
			before--
		}
		if last, isKnown := w.serials[p.From]; isKnown && last != before {
			missed = append(missed, p.Table)
		}
		w.serials[p.From] = p.Serial
	}
	if p.Beat == nil {
		return missed
	}
	for table, w := range ws.byTable {
		if last, isKnown := w.serials[p.From]; isKnown && last != p.Beat.Serials[table] {
			missed = append(missed, table)
			delete(w.serials, p.From)
		}
	}
	return missed
}
