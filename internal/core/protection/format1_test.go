package protection_test

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/money"
)

// format1 is the first release's arithmetic for loss limits and sessions, as a reference that shares no code with the package.
// It knows a player's result only as their balance less what was paid in. Its JSON is what format 1 stored as the guard.
type format1 struct {
	Limits [3]format1Limit `json:"limits"`

	balance, paidIn         money.Amount
	sessionStart, lastStake time.Time
	sessionNet              money.Amount
}

type format1Limit struct {
	Amount     money.Amount `json:"amount,omitempty"`
	Next       money.Amount `json:"next,omitempty"`
	NextAt     time.Time    `json:"next_at,omitzero"`
	Start      time.Time    `json:"start"`
	NetAtStart money.Amount `json:"net_at_start"`
}

func (f format1) net() money.Amount { return f.balance - f.paidIn }

func (f format1) at(now time.Time) format1 {
	if now.Sub(f.lastStake) > 30*time.Minute {
		f.sessionStart = time.Time{}
		f.lastStake = time.Time{}
		f.sessionNet = 0
	}
	day := now.Truncate(24 * time.Hour)
	for i, start := range []time.Time{day, day.AddDate(0, 0, -int(day.Weekday()+6)%7), day.AddDate(0, 0, 1-day.Day())} {
		l := &f.Limits[i]
		if start.After(l.Start) {
			l.Start = start
			l.NetAtStart = f.net()
		}
		if !l.NextAt.IsZero() && !now.Before(l.NextAt) {
			l.Amount = l.Next
			l.Next = 0
			l.NextAt = time.Time{}
		}
	}
	return f
}

// stake admits a stake, or says how much the first limit that refuses it leaves. It does not move the money.
func (f *format1) stake(now time.Time, amount money.Amount) (left money.Amount, admitted bool) {
	next := f.at(now)
	for _, l := range next.Limits {
		left = max(l.Amount-(l.NetAtStart-f.net()), 0)
		if l.Amount > 0 && amount > left {
			return left, false
		}
	}
	if next.sessionStart.IsZero() {
		next.sessionStart = now
		next.sessionNet = f.net()
	}
	if now.Sub(next.lastStake) >= time.Minute {
		next.lastStake = now
	}
	*f = next
	return 0, true
}

func (f *format1) setLimit(now time.Time, period int, amount money.Amount) {
	*f = f.at(now)
	switch l := &f.Limits[period]; {
	case amount == l.Amount || amount > 0 && (l.Amount == 0 || amount < l.Amount):
		l.Amount = amount
		l.Next = 0
		l.NextAt = time.Time{}
	case l.NextAt.IsZero() || amount != l.Next:
		l.Next = amount
		l.NextAt = now.Add(24 * time.Hour)
	}
}

func (f format1) shown(now time.Time) *protection.Protection {
	f = f.at(now)
	shown := &protection.Protection{EvenAt: f.balance}
	if !f.sessionStart.IsZero() {
		shown.SessionStart = f.sessionStart
		shown.SessionEnd = f.lastStake.Add(30 * time.Minute)
		shown.EvenAt = f.paidIn + f.sessionNet
	}
	for i, period := range []string{"daily", "weekly", "monthly"} {
		l := f.Limits[i]
		lost := max(l.NetAtStart-f.net(), 0)
		shown.LossLimits = append(shown.LossLimits, protection.LossLimit{
			Period: period, Limit: l.Amount, Lost: lost, Next: l.Next, NextAt: l.NextAt,
		})
	}
	return shown
}
