package api

import (
	"context"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// resync ends a subscription that can no longer be kept up to date. The client subscribes again.
var resync = wire.Message{Type: "resync"}.Encode()

// manyTables is the protocol of GET /stream, on which a client subscribes to the lobby and to any number of tables.
//
// Each table has a [lane] of its own, so a table that is slow to answer holds up neither the others nor the pings.
type manyTables struct {
	mu sync.Mutex
	// lanes has an entry for each topic that the client has ever named. Unknown tables get none, so the server's tables bound it.
	lanes []*lane
}

// start tells the client who it is signed in as. From then on, a player hears of every change of their balance and limits.
func (*manyTables) start(ctx context.Context, st *stream) error {
	subscriptions := st.shared.subscriptions
	player, _ := st.caller.Player()
	subscriptions.hub.Join(st.reader, player)
	welcome := wire.Welcome{}
	if st.caller.signedIn() {
		me, err := subscriptions.profiles.of(ctx, st.caller.Sender)
		if err != nil {
			return err
		}
		welcome.You = &me
	}
	welcome.Now = store.Now()
	st.send(wire.Message{Type: "welcome", Welcome: &welcome})
	return nil
}

func (p *manyTables) handle(ctx context.Context, st *stream, e *envelope, message []byte) {
	l, err := p.laneFor(st, e)
	if err != nil {
		st.refuse(e, err)
		return
	}
	job := func() { l.command(ctx, e, message) }
	switch e.Type {
	case "subscribe":
		job = func() { l.subscribe(ctx, e) }
	case "unsubscribe":
		job = func() { l.replaceReader(nil) }
	}
	if !l.add(job) {
		st.refuse(e, refusal.Unavailable("busy", "%d messages are already waiting for this table.", longestLane))
	}
}

// laneFor returns the lane of the table that a message names, or that of the lobby.
func (p *manyTables) laneFor(st *stream, e *envelope) (l *lane, err error) {
	var t table.Table
	topic := feed.Lobby
	switch {
	case e.TableID != "" && !e.Lobby:
		topic = e.TableID
		if t, err = st.caller.lens.Reach(topic); err != nil {
			return nil, err
		}
	case e.TableID != "" || !e.Lobby || !e.isAboutSubscription():
		return nil, refusal.Invalid("malformed",
			`A message is one JSON object with a "table_id". Only subscribe and unsubscribe can have "lobby": true instead.`)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.lanes, func(l *lane) bool { return l.topic == topic }); i >= 0 {
		return p.lanes[i], nil
	}
	l = &lane{stream: st, topic: topic, table: t}
	p.lanes = append(p.lanes, l)
	return l, nil
}

// end is called after the stream's first reader has left. A subscription that is still starting can then no longer join the hub.
func (p *manyTables) end(*stream) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.lanes {
		l.replaceReader(nil)
	}
}
