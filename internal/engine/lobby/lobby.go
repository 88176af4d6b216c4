// Package lobby tells the connections that follow the lobby what changes in it. It looks at the tables at an interval, so its
// cost does not grow with the number of bets, and each change is encoded once for all visitors.
package lobby

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// AnnounceInterval is how often [Feed.Announce] should run.
const AnnounceInterval = 500 * time.Millisecond

// An announcement costs a write for each visitor, so every visitorsPerInterval visitors add an interval between two, up to mostIntervals.
const (
	visitorsPerInterval = 600
	mostIntervals       = 4
)

// Feed is the lobby as this node's visitors know it.
type Feed struct {
	hub  *feed.Hub
	look func(context.Context) wire.Lobby

	// mu keeps a reader from joining between a look and the news of it.
	mu sync.Mutex
	// announced is the lobby as of the last news, and fields has each of its listings field by field.
	announced wire.Lobby
	fields    []wire.ListingChanges
	// whole is announced as a message. It is encoded for the first reader who needs it.
	whole []byte
	// waited counts the intervals since the last announcement.
	waited int
}

// NewFeed returns a feed that calls look for the current lobby.
func NewFeed(hub *feed.Hub, look func(context.Context) wire.Lobby) *Feed {
	return &Feed{hub: hub, look: look}
}

// Watch sends a reader of [feed.Lobby] the whole lobby, and then every change until it leaves the hub.
func (f *Feed) Watch(ctx context.Context, reader *feed.Reader) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.hub.IsFollowed(feed.Lobby) {
		// Nothing is announced while nobody listens, so the last look may be old.
		f.note(f.look(ctx))
	}
	f.hub.Welcome(reader, 0, f.wholeMessage())
}

// Announce sends what has changed since the last call. It reaches only this node's clients, because every node calls it.
func (f *Feed) Announce(ctx context.Context) {
	f.mu.Lock()
	defer f.mu.Unlock()
	visitors := f.hub.Readers(feed.Lobby)
	intervals := min(1+visitors/visitorsPerInterval, mostIntervals)
	f.waited++
	if visitors == 0 || f.waited < intervals {
		return
	}
	f.waited = 0
	before, fieldsBefore := f.announced, f.fields
	f.note(f.look(ctx))
	// A table that becomes exclusive leaves some visitors' lobbies.
	isSameTable := func(a, b wire.Listing) bool { return a.ID == b.ID && a.Exclusive == b.Exclusive }
	if !slices.EqualFunc(before.Tables, f.announced.Tables, isSameTable) {
		f.hub.Deliver(feed.ToTable(feed.Lobby, f.wholeMessage()))
		return
	}
	changes := map[string]wire.ListingChanges{}
	for i, listing := range f.announced.Tables {
		if changed := difference(fieldsBefore[i], f.fields[i]); len(changed) > 0 {
			// A group's limits are worked out from both of the table's.
			if changed["min_bet"] != nil || changed["max_bet"] != nil {
				changed["min_bet"] = f.fields[i]["min_bet"]
				changed["max_bet"] = f.fields[i]["max_bet"]
			}
			changes[listing.ID] = changed
		}
	}
	if len(changes) > 0 {
		news := feed.ToTable(feed.Lobby, wire.Message{Type: "listings", Listings: changes}.Encode())
		news.Spread = time.Duration(intervals-1) * AnnounceInterval
		f.hub.Deliver(news)
	}
}

func (f *Feed) note(lobby wire.Lobby) {
	f.announced = lobby
	f.whole = nil
	f.fields = make([]wire.ListingChanges, len(lobby.Tables))
	for i, listing := range lobby.Tables {
		f.fields[i], _ = wire.FieldsOf(listing) // A listing always encodes.
	}
}

func (f *Feed) wholeMessage() []byte {
	if f.whole == nil {
		f.whole = wire.Message{Type: "lobby", Lobby: &f.announced}.Encode()
	}
	return f.whole
}

// difference returns the fields that differ, with null for those that have gone.
func difference(before, after wire.ListingChanges) wire.ListingChanges {
	changed := wire.ListingChanges{}
	for name := range before {
		if after[name] == nil {
			changed[name] = json.RawMessage("null")
		}
	}
	for name, value := range after {
		if !bytes.Equal(value, before[name]) {
			changed[name] = value
		}
	}
	return changed
}
