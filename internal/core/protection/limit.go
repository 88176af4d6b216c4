package protection

import (
	"time"

	"github.com/sabot-games/sabot/money"
)

// coolingOff is how long a looser limit waits.
const coolingOff = 24 * time.Hour

// period is a calendar day, week or month in UTC.
type period struct {
	name  string
	start func(day time.Time) time.Time
}

var periods = [...]period{
	{"daily", func(day time.Time) time.Time { return day }},
	{"weekly", func(day time.Time) time.Time { return day.AddDate(0, 0, -int(day.Weekday()+6)%7) }},
	{"monthly", func(day time.Time) time.Time { return day.AddDate(0, 0, 1-day.Day()) }},
}

// limit is kept for every player, since one that is set must count what was lost before.
type limit struct {
	// Amount is 0 for none.
	Amount money.Amount `json:"amount,omitempty"`
	// Next takes its place at NextAt, unless that is zero.
	Next   money.Amount `json:"next,omitempty"`
	NextAt time.Time    `json:"next_at,omitzero"`

	// Start is that of the period with the latest stake, and NetAtStart the net result before its first.
	Start      time.Time    `json:"start"`
	NetAtStart money.Amount `json:"net_at_start"`
}

func (l limit) at(m Moment, p period) limit {
	if start := p.start(m.Now.UTC().Truncate(24 * time.Hour)); start.After(l.Start) {
		l.Start, l.NetAtStart = start, m.net()
	}
	if !l.NextAt.IsZero() && !m.Now.Before(l.NextAt) {
		l.Amount, l.Next, l.NextAt = l.Next, 0, time.Time{}
	}
	return l
}

// lost is negative after a net win.
func (l limit) lost(m Moment) money.Amount { return l.NetAtStart - m.net() }

// set tightens at once, which also drops a loosening that waits.
func (l limit) set(now time.Time, amount money.Amount) limit {
	switch {
	case amount == l.Amount || amount > 0 && (l.Amount == 0 || amount < l.Amount):
		l.Amount, l.Next, l.NextAt = amount, 0, time.Time{}
	case l.NextAt.IsZero() || amount != l.Next:
		l.Next, l.NextAt = amount, now.Add(coolingOff)
	}
	return l
}
