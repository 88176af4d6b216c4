package table

import (
	"maps"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
)

// change asks the table to run under new settings. Its batch hands them to the game, which keeps the old ones for whatever is in play.
// If that batch fails, the book is read again, and gets them then.
type change struct {
	call

	spec config.Table
}

func (l *loop) Spec() config.Table { return *l.spec.Load() }

// Change waits for room in a full queue, because nobody would send it again.
func (l *loop) Change(spec config.Table) {
	r := &change{call: newCall(game.TheTable), spec: spec}
	select {
	case l.queue <- r:
	case <-l.stopped:
	}
	select {
	case <-r.answered:
	case <-l.stopped:
	}
}

// adopt makes settings the table's. Readers learn of a table's cameras and jackpot when they subscribe, so a change of either
// makes them start again. So does a table that becomes exclusive, which some of them may then no longer see.
func (l *loop) adopt(spec config.Table) {
	old := l.spec.Swap(&spec)
	isEquippedAlike := old.Setup.Studio == spec.Setup.Studio && old.Setup.Jackpot == spec.Setup.Jackpot
	if !isEquippedAlike || old.Exclusive != spec.Exclusive || !maps.Equal(old.Outside, spec.Outside) {
		l.send(feed.Note{Drop: true})
	}
}

// relist brings the listing up to date with the settings, and reports whether readers must be told. New limits are listed only once
// they apply, which is when nothing is under way.
func (l *loop) relist() bool {
	old, spec := l.published.listing.Load(), l.spec.Load()
	minBet, maxBet := old.MinBet, old.MaxBet
	if !l.book.State.Status().IsUnderWay() {
		minBet, maxBet = spec.Setup.MinBet, spec.Setup.MaxBet
	}
	isListedAlike := old.Name == spec.Name && old.Hidden == spec.Hidden && old.Exclusive == spec.Exclusive
	if isListedAlike && old.ForJackpot == spec.Setup.Jackpot && old.MinBet == minBet && old.MaxBet == maxBet {
		return false
	}
	listing := *old
	listing.Name = spec.Name
	listing.Hidden = spec.Hidden
	listing.Exclusive = spec.Exclusive
	listing.ForJackpot = spec.Setup.Jackpot
	listing.MinBet = minBet
	listing.MaxBet = maxBet
	l.published.listing.Store(&listing)
	return true
}
