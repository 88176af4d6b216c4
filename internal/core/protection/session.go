package protection

import (
	"time"

	"github.com/sabot-games/sabot/money"
)

const (
	// sessionGap is the time without a stake that ends a session.
	sessionGap = 30 * time.Minute
	// lastStakePrecision is how exactly the time of the last stake is kept. It limits a session's writes to one a minute.
	lastStakePrecision = time.Minute
	// clockLeeway is how early a reminder can be acknowledged, because a page's clock can be a little ahead.
	clockLeeway = 2 * time.Second
)

// session is a stretch of play without a long pause. The zero value means that none is running.
type session struct {
	Start time.Time
	// NetAtStart is the player's net result before the session's first stake.
	NetAtStart money.Amount
	LastStake  time.Time
	// Reminded is when the last reminder was acknowledged, or the start if there has been none.
	Reminded time.Time
}

func (s session) isRunning() bool { return !s.Start.IsZero() }

// at ends the session if the player has paused for long enough.
func (s session) at(now time.Time) session {
	if now.Sub(s.LastStake) > sessionGap {
		return session{}
	}
	// A time in the future was noted before the clock was set back, and would delay the next reminder.
	for _, noted := range []*time.Time{&s.Start, &s.LastStake, &s.Reminded} {
		if noted.After(now) {
			*noted = now
		}
	}
	return s
}

// withStake notes a stake, which starts a session if none is running.
func (s session) withStake(m Moment) session {
	if !s.isRunning() {
		s = session{Start: m.Now, NetAtStart: m.Net, Reminded: m.Now}
	}
	if m.Now.Sub(s.LastStake) >= lastStakePrecision {
		s.LastStake = m.Now
	}
	return s
}

// reminderInterval returns the shorter of the player's interval and the server's, or 0 if neither has set one.
func (g Guard) reminderInterval(m Moment) time.Duration {
	switch {
	case g.Reminder == 0:
		return m.Reminder
	case m.Reminder == 0:
		return g.Reminder
	}
	return min(g.Reminder, m.Reminder)
}

// reminderAt returns when the next reminder is due, or the zero time if there is none.
func (g Guard) reminderAt(m Moment) time.Time {
	interval := g.reminderInterval(m)
	if !g.Session.isRunning() || interval == 0 {
		return time.Time{}
	}
	return g.Session.Reminded.Add(interval)
}

func (g Guard) isReminderDue(m Moment) bool {
	due := g.reminderAt(m)
	return !due.IsZero() && !m.Now.Before(due)
}

// Acknowledge notes that the player has seen the reminder, which starts the next interval. It does nothing before a reminder is
// due, so that a client cannot avoid reminders by acknowledging them in advance.
func (g Guard) Acknowledge(m Moment) Guard {
	due := g.reminderAt(m)
	if !due.IsZero() && m.Now.Add(clockLeeway).After(due) {
		g.Session.Reminded = m.Now
	}
	return g
}
