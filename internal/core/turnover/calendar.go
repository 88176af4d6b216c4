package turnover

import (
	"slices"
	"sort"
	"time"
)

// Calendar says on which day of the reports each moment falls. It lists when each day starts, in order. Before its first day, and
// if it is empty, days are those of UTC.
//
// It is stored, and not worked out from a time zone each time. So a day that has been booked never moves, whether the operator
// chooses another zone or a country changes its clocks at short notice, and the audit finds the same days as the tables did.
type Calendar []Day

// Day is a date, such as 2026-12-31, and the moment at which it starts.
type Day struct {
	Date  string
	Start time.Time
}

// DateOf returns the day that a moment falls on.
func (c Calendar) DateOf(at time.Time) string {
	if started := c.startedBy(at); len(started) > 0 {
		return started[len(started)-1].Date
	}
	return at.UTC().Format(time.DateOnly)
}

func (c Calendar) startedBy(at time.Time) Calendar {
	return c[:sort.Search(len(c), func(i int) bool { return c[i].Start.After(at) })]
}

// StartOf returns the first moment that falls on a date or a later one. The date is given as its midnight in UTC.
func (c Calendar) StartOf(date time.Time) time.Time {
	wanted := date.Format(time.DateOnly)
	i := sort.Search(len(c), func(i int) bool { return c[i].Date >= wanted })
	if i == len(c) || i == 0 && date.Before(c[0].Start) && c.DateOf(date) == wanted {
		return date
	}
	return c[i].Start
}

// Planned returns the calendar with its days after one moment replaced by those of a time zone, up to another moment.
// The day that is running at the first moment keeps its date, and ends at the zone's next midnight for that date.
func (c Calendar) Planned(zone *time.Location, from, until time.Time) Calendar {
	planned := slices.Clone(c.startedBy(from))
	if len(planned) == 0 {
		planned = Calendar{{Date: c.DateOf(from), Start: from}}
	}
	date, _ := time.Parse(time.DateOnly, c.DateOf(from)) // DateOf has written it.
	for planned[len(planned)-1].Start.Before(until) {
		date = date.AddDate(0, 0, 1)
		start := midnightOf(date, zone)
		switch {
		case start.After(from):
		case midnightOf(date.AddDate(0, 0, 1), zone).After(from):
			// In this zone the day has begun already.
			start = from.Add(time.Millisecond)
		default:
			continue
		}
		// A zone can skip a date altogether.
		if start.After(planned[len(planned)-1].Start) {
			planned = append(planned, Day{Date: date.Format(time.DateOnly), Start: start})
		}
	}
	return planned
}

// midnightOf returns the first moment of a date in a zone. Where summer time begins at midnight, that is one o'clock.
func midnightOf(date time.Time, zone *time.Location) time.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		_, start = start.ZoneBounds()
	}
	return start.UTC()
}
