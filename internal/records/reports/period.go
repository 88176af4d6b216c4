package reports

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/turnover"
)

const (
	usualDays = 30
	mostDays  = 366
)

var errPeriod = refusal.Invalid("malformed", "A report runs from one date, such as 2026-12-31, to another, over 1 to %d days.", mostDays)

// Period is the days that a report covers, in order. Each is a date of the [turnover.Calendar], such as "2026-12-31".
// There is at least one.
type Period []string

// ParsePeriod returns the days from one date to another, both included. An empty to stands for today, and an empty from
// makes the period 30 days long.
func ParsePeriod(from, to, today string) (Period, error) {
	last, err := time.Parse(time.DateOnly, cmp.Or(to, today))
	if err != nil {
		return nil, errPeriod
	}
	usualFirst := last.AddDate(0, 0, 1-usualDays)
	first, err := time.Parse(time.DateOnly, cmp.Or(from, usualFirst.Format(time.DateOnly)))
	if err != nil || first.After(last) || !last.Before(first.AddDate(0, 0, mostDays)) {
		return nil, errPeriod
	}
	var period Period
	for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
		period = append(period, day.Format(time.DateOnly))
	}
	return period, nil
}

// From returns the first day.
func (p Period) From() string { return p[0] }

// To returns the last day.
func (p Period) To() string { return p[len(p)-1] }

func (p Period) contains(day string) bool { return p.From() <= day && day <= p.To() }

// Bounds returns the period's first moment, and the first moment after it.
func (p Period) Bounds(calendar turnover.Calendar) (from, until time.Time) {
	// ParsePeriod has checked both dates.
	first, _ := time.Parse(time.DateOnly, p.From())
	last, _ := time.Parse(time.DateOnly, p.To())
	return calendar.StartOf(first), calendar.StartOf(last.AddDate(0, 0, 1))
}
