// Package protection is what keeps a player from staking: their own limits, a reminder, a break, and a block.
// Like a game it has no I/O or clock. The table asks it before every stake, whatever the game.
//
// All of it goes by a player's net result: their balance less all that was paid in. A stake that is still on a table
// has left the balance, and so counts as lost until it is decided.
package protection

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

const (
	// sessionGap is the time without a stake that ends a session.
	sessionGap = 30 * time.Minute
	// stakeNoted is how exactly the time of the last stake is kept, so that not every stake is a write.
	stakeNoted = time.Minute
)

// Guard is one player's protection. Its JSON is stored, and its zero value restricts nothing.
type Guard struct {
	// Limits has the day's, the week's and the month's.
	Limits [len(periods)]limit `json:"limits,omitzero"`
	// Reminder is the player's own interval, or 0.
	Reminder time.Duration `json:"reminder,omitempty"`
	// BreakUntil is the end of a time-out or, with Excluded, of a self-exclusion.
	BreakUntil time.Time `json:"break_until,omitzero"`
	Excluded   bool      `json:"excluded,omitempty"`
	Blocked    bool      `json:"blocked,omitempty"`
	// Session is stored apart, since it changes far more often than the rest.
	Session session `json:"-"`
}

type session struct {
	Start      time.Time
	NetAtStart money.Amount
	LastStake  time.Time
	// Reminded is when the last reminder was acknowledged, or else the start.
	Reminded time.Time
}

// Moment is what a guard must know of the present.
type Moment struct {
	Now             time.Time
	Balance, PaidIn money.Amount
	// Reminder is the operator's interval, or 0 for none.
	Reminder time.Duration
}

func (m Moment) net() money.Amount { return m.Balance - m.PaidIn }

// ErrBlocked refuses a player whom staff have blocked.
var ErrBlocked = refusal.Forbidden("blocked", "This account is blocked.")

// AdmitPlay refuses a player who is blocked or on a break. It holds for stakes and deposits, and never for withdrawals.
func (g Guard) AdmitPlay(now time.Time) error {
	switch {
	case g.Blocked:
		return ErrBlocked
	case !now.Before(g.BreakUntil):
		return nil
	case g.Excluded:
		return refusal.Forbidden("self_excluded", "The player is self-excluded until %s.", g.BreakUntil.Format(time.RFC3339))
	}
	return refusal.Forbidden("on_time_out", "The player is on a time-out until %s.", g.BreakUntil.Format(time.RFC3339))
}

// Stake returns the guard as it is once a stake has been placed, or a refusal.
func (g Guard) Stake(m Moment, stake money.Amount) (Guard, error) {
	if err := g.AdmitPlay(m.Now); err != nil {
		return g, err
	}
	g = g.at(m)
	if due := g.reminderAt(m); !due.IsZero() && !m.Now.Before(due) {
		return g, refusal.Conflict("reminder_due", "The reminder of the time played must be acknowledged first.")
	}
	for i, l := range g.Limits {
		if left := max(l.Amount-l.lost(m), 0); l.Amount > 0 && stake > left {
			return g, refusal.Conflict("loss_limit", "The %s loss limit leaves %s to stake.", periods[i].name, left).WithLimit(left)
		}
	}
	if g.Session.Start.IsZero() {
		g.Session = session{Start: m.Now, NetAtStart: m.net(), Reminded: m.Now}
	}
	if m.Now.Sub(g.Session.LastStake) >= stakeNoted {
		g.Session.LastStake = m.Now
	}
	return g, nil
}

// at returns the guard with all that the passing of time has done to it.
func (g Guard) at(m Moment) Guard {
	if m.Now.Sub(g.Session.LastStake) > sessionGap {
		g.Session = session{}
	}
	// A time in the future was noted before the clock was set back, and would put the next reminder off.
	for _, noted := range []*time.Time{&g.Session.Start, &g.Session.LastStake, &g.Session.Reminded} {
		if noted.After(m.Now) {
			*noted = m.Now
		}
	}
	for i := range g.Limits {
		g.Limits[i] = g.Limits[i].at(m, periods[i])
	}
	return g
}

// interval returns the shorter of the player's and the operator's, or 0 if neither has one.
func (g Guard) interval(m Moment) time.Duration {
	if g.Reminder == 0 || m.Reminder == 0 {
		return g.Reminder + m.Reminder
	}
	return min(g.Reminder, m.Reminder)
}

func (g Guard) reminderAt(m Moment) time.Time {
	if g.Session.Start.IsZero() || g.interval(m) == 0 {
		return time.Time{}
	}
	return g.Session.Reminded.Add(g.interval(m))
}

// Acknowledge starts the next interval. It does nothing before a reminder is due, so that none can be put off unseen.
func (g Guard) Acknowledge(m Moment) Guard {
	// A page's clock can be a little ahead.
	const leeway = 2 * time.Second
	if due := g.reminderAt(m); !due.IsZero() && m.Now.Add(leeway).After(due) {
		g.Session.Reminded = m.Now
	}
	return g
}
