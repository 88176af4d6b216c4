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

// With returns the guard with the requested changes.
func (g Guard) With(m Moment, request LimitRequest) (Guard, error) {
	g = g.at(m)
	err := eachAmount(m, []*string{request.Daily, request.Weekly, request.Monthly}, func(period int, amount money.Amount) {
		g.Limits[period] = g.Limits[period].set(m.Now, amount)
	})
	if err != nil {
		return g, err
	}
	if request.ReminderMinutes != nil {
		g.Reminder = time.Duration(*request.ReminderMinutes) * time.Minute
	}
	if request.TimeOutHours > 0 {
		g = g.onBreak(m.Now, m.Now.Add(time.Duration(request.TimeOutHours)*time.Hour), false)
	}
	if request.ExclusionMonths > 0 {
		g = g.onBreak(m.Now, m.Now.AddDate(0, request.ExclusionMonths, 0), true)
	}
	return g, nil
}

// ImposedLimits is a change of the operator's own limits for a player. What it leaves out stays as it is.
type ImposedLimits struct {
	Daily   *string `json:"daily_loss_limit,omitempty" nullable:"false" doc:"An amount, or \"0\" for none. It holds at once."`
	Weekly  *string `json:"weekly_loss_limit,omitempty" nullable:"false"`
	Monthly *string `json:"monthly_loss_limit,omitempty" nullable:"false"`
}

// Impose returns the guard with the operator's new limits. The player's own stay as they are.
func (g Guard) Impose(m Moment, request ImposedLimits) (Guard, error) {
	g = g.at(m)
	err := eachAmount(m, []*string{request.Daily, request.Weekly, request.Monthly}, func(period int, amount money.Amount) {
		g.Limits[period].Imposed = amount
	})
	return g, err
}

// eachAmount reads the limit for each period that has one, and calls set with it.
func eachAmount(m Moment, byPeriod []*string, set func(period int, amount money.Amount)) error {
	for i, written := range byPeriod {
		if written == nil {
			continue
		}
		amount, err := money.Parse(*written)
		if err != nil || amount < 0 {
			return refusal.Invalid("bad_amount", `The %s loss limit must be an amount such as "100.00", or "0" for none.`, periods[i].name)
		}
		if err := m.Denomination.AdmitCoins(amount); err != nil {
			return err
		}
		set(i, amount)
	}
	return nil
}

// onBreak starts or extends a break. It never shortens one, and never turns a self-exclusion into a time-out.
func (g Guard) onBreak(now, until time.Time, excluded bool) Guard {
	alreadyExcluded := g.Excluded && now.Before(g.BreakUntil)
	g.Excluded = excluded || alreadyExcluded
	if until.After(g.BreakUntil) {
		g.BreakUntil = until
	}
	return g
}
