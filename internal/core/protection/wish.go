package protection

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

// LimitRequest is a change that a player asks for. What it leaves out stays as it is.
type LimitRequest struct {
	Daily   *string `json:"daily_loss_limit,omitempty" nullable:"false" doc:"An amount, or \"0\" for none. A looser one waits 24 hours."`
	Weekly  *string `json:"weekly_loss_limit,omitempty" nullable:"false"`
	Monthly *string `json:"monthly_loss_limit,omitempty" nullable:"false"`

	ReminderMinutes *int `json:"reminder_minutes,omitempty" nullable:"false" minimum:"0" maximum:"1440" doc:"0 for the operator's interval."`
	TimeOutHours    int  `json:"time_out_hours,omitempty" minimum:"1" maximum:"1008" doc:"A break of up to six weeks. It cannot be cut short."`
	ExclusionMonths int  `json:"self_exclusion_months,omitempty" minimum:"6" maximum:"1200" doc:"Nor can this."`
}

// With returns the guard once a wish is granted.
func (g Guard) With(m Moment, wish LimitRequest) (Guard, error) {
	g = g.at(m)
	for i, written := range []*string{wish.Daily, wish.Weekly, wish.Monthly} {
		if written == nil {
			continue
		}
		amount, err := money.Parse(*written)
		if err != nil || amount < 0 {
			return g, refusal.Invalid("bad_amount", `The %s loss limit must be an amount such as "100.00", or "0" for none.`, periods[i].name)
		}
		g.Limits[i] = g.Limits[i].set(m.Now, amount)
	}
	if wish.ReminderMinutes != nil {
		g.Reminder = time.Duration(*wish.ReminderMinutes) * time.Minute
	}
	if wish.TimeOutHours > 0 {
		g = g.onBreak(m.Now, m.Now.Add(time.Duration(wish.TimeOutHours)*time.Hour), false)
	}
	if wish.ExclusionMonths > 0 {
		g = g.onBreak(m.Now, m.Now.AddDate(0, wish.ExclusionMonths, 0), true)
	}
	return g, nil
}

// onBreak never shortens a break, nor turns an exclusion into a time-out.
func (g Guard) onBreak(now, until time.Time, excluded bool) Guard {
	if g.Excluded = excluded || g.Excluded && now.Before(g.BreakUntil); until.After(g.BreakUntil) {
		g.BreakUntil = until
	}
	return g
}

// Protection is a guard as its player sees it.
type Protection struct {
	SessionStart time.Time `json:"session_start,omitzero" doc:"The first stake after half an hour without one. Missing between sessions."`
	SessionEnd   time.Time `json:"session_end,omitzero" doc:"When the session ends unless there is another stake."`
	// EvenAt lets a page follow the net result by the balance alone.
	EvenAt          money.Amount `json:"even_at" doc:"The balance at which the session's net result is zero."`
	ReminderAt      time.Time    `json:"reminder_at,omitzero" doc:"From then on, stakes wait for an acknowledgement."`
	ReminderMinutes int          `json:"reminder_minutes" doc:"The interval in force, or 0."`
	LossLimits      []LossLimit  `json:"loss_limits"`
	BreakUntil      time.Time    `json:"break_until,omitzero" doc:"The end of a time-out or self-exclusion that is running."`
	SelfExcluded    bool         `json:"self_excluded"`
	Blocked         bool         `json:"blocked"`
}

// LossLimit is one period's.
type LossLimit struct {
	Period string       `json:"period" enum:"daily,weekly,monthly" doc:"By the calendar in UTC. A week starts on Monday."`
	Limit  money.Amount `json:"limit" doc:"0.00 for none."`
	Lost   money.Amount `json:"lost" doc:"In this period, with the stakes that are on tables."`
	Next   money.Amount `json:"next" doc:"The looser limit that starts at next_at, if that is set."`
	NextAt time.Time    `json:"next_at,omitzero"`
}

// Shown returns the guard as it stands.
func (g Guard) Shown(m Moment) *Protection {
	g = g.at(m)
	p := &Protection{EvenAt: m.Balance, ReminderAt: g.reminderAt(m), ReminderMinutes: int(g.interval(m).Minutes()), Blocked: g.Blocked}
	if s := g.Session; !s.Start.IsZero() {
		p.SessionStart, p.SessionEnd, p.EvenAt = s.Start, s.LastStake.Add(sessionGap), m.PaidIn+s.NetAtStart
	}
	if m.Now.Before(g.BreakUntil) {
		p.BreakUntil, p.SelfExcluded = g.BreakUntil, g.Excluded
	}
	for i, l := range g.Limits {
		p.LossLimits = append(p.LossLimits, LossLimit{periods[i].name, l.Amount, max(l.lost(m), 0), l.Next, l.NextAt})
	}
	return p
}
