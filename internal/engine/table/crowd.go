package table

import (
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// crowdInterval is how often changes that only players made are broadcast. A broadcast costs a write for each reader,
	// so a large crowd gets half as many, each spread over the time until the next.
	crowdInterval = 500 * time.Millisecond
	largeCrowd    = 2000
	// rush is the requests in one interval above which they come first, and the crowd waits for up to three seconds.
	rush = 1500
)

// crowd paces the news of what changes too often to be sent each time: the players' stakes, and their number.
type crowd struct {
	// announced is the number of players that was sent last.
	announced int
	// waited counts the intervals since then, and requests those of this interval.
	waited, requests int
}

// endInterval reports whether it is time for news.
func (c *crowd) endInterval(players int) bool {
	intervals := 1
	switch {
	case c.requests > rush:
		intervals = 6
	case players > largeCrowd:
		intervals = 2
	}
	c.requests = 0
	if c.waited++; c.waited < intervals {
		return false
	}
	c.waited = 0
	return true
}

func (t *Runner) announceCrowd() {
	players := t.Hub.Players(t.spec.ID)
	if !t.crowd.endInterval(players) {
		return
	}
	news := feed.News{Table: t.spec.ID, Fence: t.lease.Fence()}
	if t.shared != nil {
		news.Notes = t.publicNotes()
	}
	if players != t.crowd.announced {
		t.crowd.announced = players
		news.Notes = append(news.Notes, feed.Note{Here: wire.Message{Type: "players", Players: &players}.Encode()})
	}
	if players > largeCrowd {
		news.Spread = 2 * crowdInterval
	}
	t.Hub.Send(news)
}
