package table

import (
	"time"

	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// crowdInterval is how often the changes that only players have made are broadcast.
	crowdInterval = 500 * time.Millisecond
	// A broadcast costs a write for each reader. With more players than largeCrowd there are half as many broadcasts, and the writes
	// of each are spread over the time until the next.
	largeCrowd = 2000
	// With more requests than rush in one interval, the requests come first, and the broadcast waits for up to three seconds.
	rush = 1500
)

// crowd paces the news of what changes too often to be sent each time: the players' stakes, and the number of players.
type crowd struct {
	// announced is the number of players that was sent last.
	announced int
	// waited counts the intervals since the last broadcast.
	waited int
	// requests counts the requests of this interval.
	requests int
}

// endInterval reports whether it is time for a broadcast.
func (c *crowd) endInterval(players int) bool {
	intervals := 1
	switch {
	case c.requests > rush:
		intervals = 6
	case players > largeCrowd:
		intervals = 2
	}
	c.requests = 0
	c.waited++
	if c.waited < intervals {
		return false
	}
	c.waited = 0
	return true
}

func (l *loop) announceCrowd() {
	players := l.Hub.Players(l.id)
	l.crowd.requests += int(l.answeredAtOnce.Swap(0))
	if !l.crowd.endInterval(players) {
		return
	}
	news := l.newsOf(nil)
	if l.book != nil {
		news.Notes = l.takeUnsent(l.status())
	}
	if players != l.crowd.announced {
		l.crowd.announced = players
		news.Notes = append(news.Notes, feed.Note{Here: wire.Message{Type: "players", Players: &players}.Encode()})
	}
	if players > largeCrowd {
		news.Spread = 2 * crowdInterval
	}
	l.sendNews(news)
}
