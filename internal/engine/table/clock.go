package table

import (
	"log/slog"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// smallestJump is how far the system's clock must move at once to be reported. Smaller steps are a time service's corrections.
const smallestJump = time.Second

// clock gives a table the time. Events are stamped by the system's clock, which anyone can set. Waits are measured by Go's
// monotonic clock, so that setting the system's clock neither stretches a betting window nor cuts it short.
//
// Any goroutine can call Now. The other methods belong to the table's goroutine.
type clock struct {
	log *slog.Logger
	// offset is [Options.ClockOffset].
	offset func() time.Duration
	// checked is when the clock was last checked for a jump, and checkedStamp is what the system's clock said then.
	checked, checkedStamp time.Time

	// since is the start of the game's current wait as the game has it, and began is that moment on the monotonic clock.
	since, began time.Time
	// shift is how far the system's clock is known to have jumped during that wait.
	shift time.Duration
}

func newClock(log *slog.Logger, offset func() time.Duration) *clock {
	if offset == nil {
		offset = func() time.Duration { return 0 }
	}
	c := &clock{log: log, offset: offset, checked: time.Now()}
	c.checkedStamp = c.stamp(c.checked)
	return c
}

// Now returns the system's time, as it will be when it has been stored and read again.
func (c *clock) Now() time.Time { return c.stamp(time.Now()) }

func (c *clock) stamp(present time.Time) time.Time {
	return time.UnixMilli(present.Add(c.offset()).UnixMilli()).UTC()
}

// deadline returns when a move falls due, on the monotonic clock. A wait that seems to start in the future was stamped before
// the system's clock was set back. Nobody knows how much of it has passed, so it starts now.
func (c *clock) deadline(due game.Due) time.Time {
	if due.Since.Equal(c.since) {
		return c.began.Add(due.Wait)
	}
	present := time.Now()
	passed := c.stamp(present).Sub(due.Since)
	c.since = due.Since
	c.began = present.Add(-max(passed, 0))
	c.shift = min(passed, 0)
	if passed < -smallestJump {
		c.log.Warn("the system's clock is behind the table's last event, so the wait starts again", "by", -passed)
	}
	return c.began.Add(due.Wait)
}

// DueBy returns the move that the table must make by a moment on the monotonic clock, or nil.
func (c *clock) DueBy(state game.State, moment time.Time) game.Move {
	due := state.Due()
	if due.Move == nil || c.deadline(due).After(moment) {
		return nil
	}
	return due.Move
}

// closesAt returns when betting closes by the system's clock as it is now, which is what the players' countdowns go by.
func (c *clock) closesAt(state game.State) time.Time {
	stored := state.Status().ClosesAt
	if stored.IsZero() {
		return stored
	}
	// This notes the wait, if it is a new one.
	c.deadline(state.Due())
	return stored.Add(c.shift)
}

// hasJumped reports whether the system's clock has been set since the last call, and logs it.
func (c *clock) hasJumped() bool {
	present := time.Now()
	stamp := c.stamp(present)
	jump := (stamp.Sub(c.checkedStamp) - present.Sub(c.checked)).Round(time.Millisecond)
	c.checked = present
	c.checkedStamp = stamp
	if jump.Abs() < smallestJump {
		return false
	}
	c.log.Warn("the system's clock has jumped", "by", jump)
	c.shift = stamp.Add(-present.Sub(c.began)).Sub(c.since).Round(time.Millisecond)
	return true
}
