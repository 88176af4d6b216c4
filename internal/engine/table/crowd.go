package table

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// crowdInterval is the shortest time between two broadcasts of the changes that only players have made.
	crowdInterval = 500 * time.Millisecond
	// A broadcast costs a write for each reader, so every playersPerInterval players add an interval to that time, up to mostIntervals.
	playersPerInterval = 1250
	mostIntervals      = 6
	// With more requests than rush in one interval, the requests come first, and the broadcast waits for as long as it may.
	rush = 1500

	// A commit costs as much as ten bets, however few it holds. A crowded table therefore lets the bets gather: each player adds
	// gatheringPerPlayer to the time between two commits, up to longestGathering.
	gatheringPerPlayer = 6 * time.Microsecond
	longestGathering   = 50 * time.Millisecond
)

// crowd paces the work that grows with the number of players: the commits of their bets, and the news of their stakes and their number.
type crowd struct {
	// announced is the number of players that was sent last.
	announced int
	// waited counts the intervals since the last broadcast.
	waited int
	// requests counts the requests of this interval.
	requests int
	// lastBatch is when the latest batch began.
	lastBatch time.Time
}

// intervalsFor returns the number of intervals between two broadcasts to some players.
func intervalsFor(players int) int { return min(1+players/playersPerInterval, mostIntervals) }

// endInterval reports whether it is time for a broadcast.
func (c *crowd) endInterval(players int) bool {
	intervals := intervalsFor(players)
	if c.requests > rush {
		intervals = mostIntervals
	}
	c.requests = 0
	c.waited++
	if c.waited < intervals {
		return false
	}
	c.waited = 0
	return true
}

// gatheringLeft returns how long the next batch should still wait for further bets. It leaves out a wait too short for a timer.
func (c *crowd) gatheringLeft(now time.Time) time.Duration {
	left := min(time.Duration(c.announced)*gatheringPerPlayer, longestGathering) - now.Sub(c.lastBatch)
	if left < time.Millisecond {
		return 0
	}
	return left
}

// letBetsGather is called before the batch that starts with first. Only a player's request waits, and only if the batch has room.
func (l *loop) letBetsGather(first request) {
	if first.sender().Role == game.RolePlayer && 1+len(l.queue) < l.LargestBatch {
		time.Sleep(l.crowd.gatheringLeft(time.Now()))
	}
	l.crowd.lastBatch = time.Now()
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
	// The writes to a large crowd are spread over the time until the next broadcast. Many then go out with the answer to a bet.
	if intervals := intervalsFor(players); intervals > 1 {
		news.Spread = time.Duration(intervals) * crowdInterval
	}
	l.sendNews(news)
}
